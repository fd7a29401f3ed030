import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { cliFolder, expectRefusal } from '../testing/cli';

const { folder, texelscope, written } = cliFolder();
const gltf = JSON.parse(readFileSync('vectors/reports/gltf-a.gltf', 'utf8'));
const content = Buffer.from(gltf.buffers[0].uri.split(',')[1], 'base64');
mkdirSync(join(folder, 'model'));
written('model/my mesh.bin', content);
written('outside.bin', content);

function refit(uri: string) {
  const path = written(
    'model/mesh.gltf',
    JSON.stringify({ ...gltf, buffers: [{ uri, byteLength: content.length }] }),
  );
  return texelscope(['run', 'refit', '--cpu', '--in', `mesh=${path}`, '--out', 'out']);
}

test('a .gltf finds its buffer beside it, or names the missing file', () => {
  expect(refit('./my%20mesh.bin').status).toBe(0);
  expectRefusal(refit('other.bin'), 'other.bin: no such file');
});

test.each([
  ['a parent folder', 'deeper/../../outside.bin'],
  ['an absolute path', join(folder, 'outside.bin')],
  ['an address', `file://${join(folder, 'outside.bin')}`],
])('a .gltf cannot read from %s', (_, uri) => {
  expectRefusal(refit(uri), 'lies outside its folder');
});
