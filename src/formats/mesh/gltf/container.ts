import { strFromU8, strToU8 } from 'fflate';
import { InputError, messageOf } from '../../../core/errors';
import { roundUp } from '../../../core/numbers';
import { joinBytes, Reader } from '../../binary';

// Section 4 of the Khronos glTF 2.0 specification. Read here because glTF-Transform's own way in
// refuses a GLB whose textures lie beside it, and reads past the end of one that is cut short.

export interface GltfFile {
  /** The JSON, not yet checked. */
  description: unknown;
  /** The first buffer of a GLB file. */
  binary?: Uint8Array;
}

export function isGlb(bytes: Uint8Array): boolean {
  return strFromU8(bytes.subarray(0, 4), true) === 'glTF';
}

/** A GLB file, or any JSON object. */
export function isGltf(bytes: Uint8Array): boolean {
  return isGlb(bytes) || /^\s*\{/.test(new TextDecoder().decode(bytes.subarray(0, 256)));
}

function parse(json: Uint8Array): unknown {
  try {
    // Some writers pad the text with zeros in place of spaces.
    return JSON.parse(new TextDecoder().decode(json.subarray(0, json.findLastIndex(Boolean) + 1)));
  } catch (cause) {
    throw new InputError(`its glTF description is cut short or damaged: ${messageOf(cause)}`, { cause });
  }
}

export function readGltfFile(bytes: Uint8Array): GltfFile {
  if (!isGlb(bytes)) return { description: parse(bytes) };
  const reader = new Reader(bytes, 4);
  const [version, length] = [reader.u32(), reader.u32()];
  if (version !== 2) throw new InputError(`it is glTF ${version}; only version 2 is read`);
  if (length > bytes.length)
    throw new InputError(`it is cut short: it needs ${length} bytes, and has ${bytes.length}`);
  const chunk = (wanted: string) => {
    const [size, type] = [reader.u32(), reader.text(4)];
    return type === wanted ? reader.take(size) : undefined;
  };
  const json = chunk('JSON');
  if (!json) throw new InputError('it is damaged: its first chunk is not JSON');
  return { description: parse(json), binary: reader.at + 8 <= length ? chunk('BIN\0') : undefined };
}

export function writeGlb({ description, binary = new Uint8Array() }: GltfFile): Uint8Array<ArrayBuffer> {
  const json = strToU8(JSON.stringify(description));
  const [jsonBytes, binaryBytes] = [roundUp(json.length, 4), roundUp(binary.length, 4)];
  return joinBytes(
    [
      ['glTF', 2, 28 + jsonBytes + binaryBytes],
      [jsonBytes, 'JSON', json, ' '.repeat(jsonBytes - json.length)],
      [binaryBytes, 'BIN\0', binary, '\0'.repeat(binaryBytes - binary.length)],
    ].flat(),
  );
}
