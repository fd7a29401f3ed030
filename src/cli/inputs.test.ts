import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { beforeAll, beforeEach, describe, expect, test, vi } from 'vitest';
import type { FileRef } from '../core/document';
import { bytesOf, createField, valueAt } from '../core/field';
import { encodeLink } from '../core/link';
import { resolveSide } from '../core/resolve';
import { writeDds } from '../formats/dds';
import { encodeNpy } from '../formats/npy';
import { pictureFile } from '../testing/pictureFile';
import { tempFolder } from '../testing/tempFolder';
import { openSubject, type SubjectFlags } from './subject';

const folder = tempFolder();
const notes = vi.spyOn(console, 'error').mockImplementation(() => {});
beforeEach(() => void notes.mockClear());
const printed = () => notes.mock.calls.join('\n');

const SLOPE = [0.2, 0.4, 0.6, 0.8];
/** Where a DDS with a Direct3D 10 header has its format. */
const DXGI_AT = 128;

function typeless(code: number, name: string, values: number[]): Uint8Array {
  const file = writeDds(name, 2, 2, 1, bytesOf(createField('u16', [values.length], values)));
  return file.with(DXGI_AT, code);
}

// The pictures are 2 × 2, but for the tall one.
const FILES = {
  'slope.dds': () => pictureFile('dds', 'f32', { R: SLOPE }),
  'slope.npy': () => encodeNpy(createField('f32', [2, 2], SLOPE)),
  'sky-one.exr': () => pictureFile('exr', 'f32', { R: [0.9, 1, 1, 1] }),
  'sky-zero.exr': () => pictureFile('exr', 'f32', { R: [0.1, 0, 0, 0] }),
  'sky-zero.dds': () => writeDds('d32f', 2, 2, 1, bytesOf(createField('f32', [4], [0.1]))),
  'small-z.exr': () => pictureFile('exr', 'f32', { Z: SLOPE }),
  'metres.npy': () => encodeNpy(createField('f32', [2, 2], [5])),
  'view-z.exr': () => pictureFile('exr', 'f32', { R: [-5] }),
  'macro.exr': () => pictureFile('exr', 'f32', { 'Layer.Depth.Z': SLOPE }),
  'sensor.png': () => pictureFile('png', 'u16', { Y: [5000, 900] }),
  'd16-typeless.dds': () => typeless(53, 'r16', [13107, 1, 2, 3]),
  'pixels.exr': () => pictureFile('exr', 'f32', { R: [12], G: [0] }),
  'uv.exr': () => pictureFile('exr', 'f32', { R: [0.25], G: [-0.5] }),
  'still.npy': () => encodeNpy(createField('f16', [2, 2, 2])),
  'velocity.dds': () => pictureFile('dds', 'u16', { R: [40942], G: [32767] }),
  'velocity.png': () => pictureFile('png', 'u16', { R: [40942], G: [32767], B: [] }),
  'velocity-typeless.dds': () => typeless(33, 'rg16', [40942, 32767, 0, 0, 0, 0, 0, 0]),
  'tall.exr': () => pictureFile('exr', 'f32', { R: [], G: [] }, [2, 64]),
  'rgba.png': () => pictureFile('png', 'u8', { R: [1], G: [2], B: [3], A: [4] }),
  'stores.npy': () => encodeNpy(createField('i32', [0, 4])),
  'levels.npy': () => encodeNpy(createField('f32', [2, 2], [200, 3])),
};
type Name = keyof typeof FILES;

beforeAll(async () => {
  for (const [name, make] of Object.entries(FILES)) writeFileSync(join(folder, name), await make());
});

async function open(target: string, files: Record<string, Name>, flags: SubjectFlags = {}) {
  const paths = Object.entries(files).map(([input, name]) => `${input}=${join(folder, name)}`);
  const { lab, document, loader } = await openSubject(target, { ...flags, in: paths });
  const { inputs, params } = await resolveSide(lab, document.a, loader);
  const first = (name: string, at = 0) => Number(valueAt(inputs[name], at).toPrecision(3)) + 0;
  return { document, inputs, params, first };
}

/** The first texel's depth, Reversed Z, and the first vector. */
async function frame(depth: Name, geometry: Name, imports: string[] = [], set: string[] = []) {
  const { first, params } = await open('motion', { depth, geometry }, { import: imports, set });
  return [first('depth'), params.reversedZ, first('geometry'), first('geometry', 1)];
}

describe('depth', () => {
  test.each<[Name, number, boolean]>([
    ['sky-one.exr', 0.9, false],
    ['sky-zero.dds', 0.1, true],
    ['slope.npy', 0.2, false],
    ['metres.npy', 0.98, false],
    ['view-z.exr', 0.98, false],
    ['macro.exr', 0.5, false],
  ])('%s needs no flag, and its convention is named', async (name, depth, reversed) => {
    expect(await frame(name, 'still.npy')).toEqual([depth, reversed, 0, 0]);
    expect(printed()).toContain(`Reading ${name} (Depth) as `);
  });

  test.each<[Name, string]>([
    ['slope.dds', 'device, or reversed'],
    ['sky-zero.exr', 'reversed, or device'],
    ['small-z.exr', 'device, or reversed, or distance'],
    ['sensor.png', 'millimetres, or kitti, or tum'],
    ['d16-typeless.dds', 'device, or reversed, or distance'],
  ])('%s is refused with its candidates', async (name, candidates) => {
    await expect(frame(name, 'still.npy')).rejects.toThrow(`--import depth=${candidates}`);
  });

  test('Reversed Z settles which way device depth runs', async () => {
    expect(await frame('slope.dds', 'still.npy', [], ['reversedZ=true'])).toEqual([0.2, true, 0, 0]);
    expect(await frame('slope.dds', 'still.npy', [], ['reversedZ=false'])).toEqual([0.2, false, 0, 0]);
  });

  test("an engine's name does not make device depth of distances", async () => {
    expect(await frame('metres.npy', 'still.npy', ['depth=unreal'])).toEqual([0.02, true, 0, 0]);
  });

  test('distances and Reversed Z stay in step', async () => {
    const reversed = ['depth={"linearDepth":{"near":0.1,"reversed":true}}'];
    expect(await frame('metres.npy', 'still.npy', reversed)).toEqual([0.02, true, 0, 0]);
    expect(await frame('metres.npy', 'still.npy', [], ['reversedZ=true'])).toEqual([0.02, true, 0, 0]);
    await expect(frame('metres.npy', 'still.npy', reversed, ['reversedZ=false'])).rejects.toThrow(
      'must agree',
    );
  });
});

describe('motion', () => {
  test('a refusal lists each candidate with its typical vector', async () => {
    await expect(frame('slope.npy', 'pixels.exr')).rejects.toThrow('--import geometry=fsr, or blender');
    expect(printed()).toMatch(/geometry=fsr .*\(12, 0\) px/);
    expect(printed()).toMatch(/geometry=middlebury .*\(-12, 0\) px/);
  });

  test.each<Name>(['uv.exr', 'velocity.dds', 'velocity.png', 'velocity-typeless.dds'])(
    '%s proves nothing',
    async (name) => {
      await expect(frame('slope.npy', name)).rejects.toThrow('--import geometry=');
    },
  );

  test('a preset types a typeless texture, and JSON must', async () => {
    expect(await frame('d16-typeless.dds', 'velocity-typeless.dds', ['unreal'])).toEqual([
      0.2,
      true,
      -0.25,
      0,
    ]);
    await expect(frame('slope.npy', 'velocity-typeless.dds', ['geometry={"scale":[1,1]}'])).rejects.toThrow(
      '"typed"',
    );
  });
});

describe('one choice of engine', () => {
  test.each([['unity'], ['geometry=Unity'], ['depth=unity']])(
    '%s sets depth, motion and Reversed Z',
    async (flag) => {
      expect(await frame('slope.dds', 'uv.exr', [flag])).toEqual([0.2, true, -0.25, -0.5]);
    },
  );

  test('turns both files over, even depth that proves its own convention', async () => {
    expect(await frame('slope.dds', 'uv.exr', ['geometry=unity-flipped'])).toEqual([0.6, true, 0, 0]);
    expect(await frame('sky-one.exr', 'uv.exr', ['unity-flipped'])).toEqual([1, false, 0, 0]);
  });

  test("Unreal's depth leaves the encoding of its velocity open", async () => {
    await expect(frame('slope.dds', 'velocity.dds', ['depth=unreal'])).rejects.toThrow(
      'unreal, or unreal-gamma',
    );
    expect(await frame('slope.dds', 'velocity.dds', ['depth=unreal-gamma'])).toEqual([0.2, true, -0.0625, 0]);
  });
});

test('JSON replaces the convention that the file proves, unless it only chooses values', async () => {
  const depthWith = async (json: string) => (await frame('macro.exr', 'still.npy', [`depth=${json}`]))[0];
  expect(await depthWith('{"scale":[2]}')).toBe(0.4);
  expect(await depthWith('{}')).toBe(0.2);
  expect(await depthWith('{"channels":["Layer.Depth.Z"]}')).toBe(0.5);
  expect(await depthWith('{"preset":"blender","flipY":true}')).toBe(0.833);
});

test('the file that a link asks for is read as the link says, with no question', async () => {
  const files = { depth: 'slope.dds', geometry: 'pixels.exr' } as const;
  const { document } = await open('motion', files, { import: ['fsr'] });
  (document.a.inputs.geometry as FileRef).settings = { channels: ['R', 'G'] };
  const { first, params } = await open(encodeLink({ document, files: [] }), files);
  expect([first('geometry'), params.reversedZ]).toEqual([12, true]);
});

test('files of two sizes are refused by their names and labels', async () => {
  await expect(frame('sky-one.exr', 'tall.exr')).rejects.toThrow(
    'sky-one.exr (Depth) is 2×2, but tall.exr (Object motion, --in geometry) is 2×64',
  );
});

test.each<[Name, string, string, number[]]>([
  ['rgba.png', 'rgba', 'unormInt8', [2, 8]],
  ['velocity.dds', 'rg', 'unormInt16', [2, 8]],
  ['velocity.png', 'rgb', 'unormInt16', [2, 12]],
  ['slope.npy', 'r', 'float', [2, 8]],
])('Surface takes %s as %s %s', async (name, channelOrder, dataType, shape) => {
  const { inputs, params } = await open('surface', { surface: name, stores: 'stores.npy' });
  expect(params).toMatchObject({ channelOrder, dataType });
  expect(inputs.surface.shape).toEqual(shape);
});

test('Surface asks about a typeless texture, and pairs it by the answer', async () => {
  const files = { surface: 'velocity-typeless.dds', stores: 'stores.npy' } as const;
  await expect(open('surface', files)).rejects.toThrow('--import surface=float, or unorm');
  expect((await open('surface', files, { import: ['surface=float'] })).params.dataType).toBe('halfFloat');
});

test('Vision asks what is white in an array of floats past 1', async () => {
  const set = ['op=median3'];
  await expect(open('vision', { image: 'levels.npy' }, { set })).rejects.toThrow('--import image=0-255');
  expect(
    (await open('vision', { image: 'levels.npy' }, { set, import: ['image=0-255'] })).first('image'),
  ).toBe(200);
});
