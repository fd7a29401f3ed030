import { mkdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createField } from '../core/field';
import { decodeNpy, encodeNpy } from '../formats/npy';
import { cliFolder, expectRefusal } from '../testing/cli';
import { bound, entry } from '../testing/ownShader';

const { folder, texelscope, written } = cliFolder();
const saved = (path: string) => decodeNpy(new Uint8Array(readFileSync(join(folder, path))));

const scaling = (expression: string, name = 'main') =>
  bound('var<storage, read_write> data: array<f32>', 'var<uniform> gain: f32') +
  entry(`if id.x < 3 { data[id.x] = ${expression}; }`, '2', name);
const scale = written('scale.wgsl', scaling('data[id.x] * gain'));
const numbers = written('data.npy', encodeNpy(createField('f32', [3], [1, 2, 3])));
const given = ['--in', `data=${numbers}`, '--set', 'gain=2'];

it('runs a shader on a picture, and says what it inferred', () => {
  const text =
    bound(
      'var<storage> pixels: array<u32>',
      'var colour: texture_storage_2d<rgba16float, write>',
      'var<uniform> gain: f32',
    ) + entry('textureStore(colour, id.xy, gain * unpack4x8unorm(pixels[id.x + id.y]));', '8, 8');
  const picture = written('rgb.ppm', 'P3 2 1 255 255 0 0 0 255 0\n');
  const { stderr } = texelscope([
    'run',
    written('my shader.wgsl', text),
    '--in',
    `pixels=${picture}`,
    '--out',
    'o',
  ]);
  const [zero, one] = [0, 0x3c00];
  expect(saved('o/colour.npy')).toEqual(
    createField('f16', [1, 2, 4], [one, zero, zero, one, zero, one, zero, one]),
  );
  for (const line of [
    'input pixels: u8 [1, 2, 4]: packed RGBA8',
    'pass main: 1 × 1 workgroups',
    'value gain: left at its default, 1',
  ])
    expect(stderr).toContain(line);
});

it("gives the compiler's warnings at the user's lines", () => {
  const text = bound('var<storage, read_write> o: f32') + entry('o = 1; return; o = 2;');
  const line = text.split('\n').findIndex((each) => each.includes('o = 2')) + 1;
  const { stderr } = texelscope(['run', written('dead.wgsl', text), '--out', 'dead']);
  expect(stderr).toMatch(new RegExp(`^dead.wgsl:${line}:\\d+: warning: code is unreachable$`, 'm'));
});

it('never writes over an input', () => {
  expectRefusal(texelscope(['run', scale, ...given]), '--out');
});

it('makes a link that carries the set-up, and runs as the file does', () => {
  const setup = written('twice.txt', '# Both passes\r\npass main: 2 for i < 2\r\n');
  const link = texelscope(['link', scale, ...given, '--setup', setup]).stdout.trim();
  texelscope(['run', link, '--out', 'linked']);
  expect([...saved('linked/data.npy').data]).toEqual([4, 8, 12]);
});

it('checks one shader against another, on the same inputs', () => {
  const against = (name: string, text: string, ...more: string[]) =>
    texelscope(['check', scale, '--against', written(name, text), ...given, ...more]);
  expect(against('sum.wgsl', scaling('data[id.x] + data[id.x]', 'other'), '--entry', 'main').status).toBe(0);
  expect(against('wrong.wgsl', scaling('gain')).status).toBe(1);
  expectRefusal(
    against('apart.wgsl', bound('var<storage, read_write> o: f32') + entry('o = 1;')),
    'Cannot compare outputs',
  );
  expectRefusal(against('sum.wgsl', scaling('gain'), '--set', 'gian=1'), '--set gian');
});

it("imports from the shader's folder and from --include, and from nowhere else", () => {
  for (const name of ['downloaded', 'private']) mkdirSync(join(folder, name));
  written('private/secret.wesl', 'const N = 5;');
  symlinkSync('../private/secret.wesl', join(folder, 'downloaded/helper.wesl'));
  const shader = written('downloaded/main.wesl', `import package::helper::N;\n${scaling('N')}`);
  expectRefusal(texelscope(['link', shader, ...given]), `--include ${join(folder, 'private')}`);
  texelscope(['run', shader, ...given, '--include', 'private', '--out', 'imported']);
  expect([...saved('imported/data.npy').data]).toEqual([5, 5, 5]);
});
