import { InputError } from './errors';

const UTF16_MARKS: Record<string, string | undefined> = { '255,254': 'utf-16le', '254,255': 'utf-16be' };

/** The text of a shader's file. Visual Studio saves many in UTF-16, or in Windows-1252 with a © in a comment. */
export function decodeSource(bytes: Uint8Array): string {
  let text: string;
  try {
    text = new TextDecoder(UTF16_MARKS[bytes.subarray(0, 2).join()], { fatal: true }).decode(bytes);
  } catch {
    text = new TextDecoder('windows-1252').decode(bytes);
  }
  if (text.includes('\0')) throw new InputError('it is not a text file');
  return text.replace(/\r(?!\n)/g, '\n');
}
