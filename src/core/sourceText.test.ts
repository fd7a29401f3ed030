import { expect, it } from 'vitest';
import { decodeSource } from './sourceText';

const TEXT = '// © é\nfloat x;';

it.each([
  ['UTF-8', Buffer.from(`\ufeff${TEXT}`)],
  ['Windows-1252', Buffer.from(TEXT, 'latin1')],
  ['UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le')],
  ['big-endian UTF-16', Buffer.from(`\ufeff${TEXT}`, 'utf16le').swap16()],
])('reads a shader in %s', (_, bytes) => {
  expect(decodeSource(bytes)).toBe(TEXT);
});

it('refuses a compiled shader', () => {
  expect(() => decodeSource(Uint8Array.of(3, 2, 0x23, 7, 0, 0, 1, 0))).toThrow('not a text file');
});
