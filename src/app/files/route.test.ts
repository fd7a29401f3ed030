import { describe, expect, test } from 'vitest';
import { createField, type Dtype } from '../../core/field';
import type { Params } from '../../core/params';
import { earlyParams } from '../../core/resolve';
import { describeContent } from '../../formats/content';
import { encodeNpy } from '../../formats/npy';
import { loadLab } from '../../labs';
import { pictureFile } from '../../testing/pictureFile';
import { companionsOf, routeFiles, type Slot } from './route';

const RAMP = [0.1, 0.2, 0.3, 0.4];
const ZERO = [0, 0, 0, 0];
const ONE = [1, 1, 1, 1];

const array = (dtype: Dtype, shape: number[]) => encodeNpy(createField(dtype, shape));

const FILES = {
  rgbaDepth: () => pictureFile('exr', 'f32', { R: RAMP, G: ZERO, B: ZERO, A: ONE }),
  greyDepth: () => pictureFile('exr', 'f32', { R: RAMP, G: RAMP, B: RAMP, A: ONE }),
  rgbaMotion: () => pictureFile('exr', 'f32', { R: RAMP, G: [0, -0.1, 0, 0], B: ZERO, A: ONE }),
  sideways: () => pictureFile('exr', 'f32', { R: [8], G: ZERO, B: ZERO, A: ONE }),
  depthWithAlpha: () => pictureFile('png', 'u16', { Y: [900, 800], A: [65535] }),
  depthTexture: () => pictureFile('dds', 'f32', { R: RAMP }),
  unrealVelocity: () => pictureFile('dds', 'u16', { R: [33000], G: [32000], B: [9], A: [7] }),
  render: () => pictureFile('exr', 'f32', { 'L.Depth.Z': RAMP, 'L.Vector.X': RAMP, 'L.Vector.Y': RAMP }),
  fullRender: () =>
    pictureFile('exr', 'f32', {
      'L.Combined.R': RAMP,
      'L.Combined.G': ONE,
      'L.Combined.B': ONE,
      'L.Depth.Z': RAMP,
      'L.Vector.X': RAMP,
      'L.Vector.Y': RAMP,
    }),
  photograph: () => pictureFile('png', 'u8', { R: [9, 200], G: [90, 20], B: [3, 70] }),
  hdrPicture: () => pictureFile('exr', 'f32', { R: RAMP, G: ONE, B: [2, 3] }),
  text: () => new TextEncoder().encode('# Notes\n\nNothing to see.\n'),
  dump: () => Uint8Array.from({ length: 64 }, (_, at) => at),
  damaged: async () => (await FILES.photograph()).slice(0, 30),
  points: () => array('i32', [5, 7]),
  table: () => array('i32', [7]),
};

interface Setting {
  lab: string;
  params?: Params;
  /** The user's files, by input. */
  held?: Record<string, string>;
  tool?: boolean;
}

/** Each file's route, in a few words. */
async function routes(
  { lab: id, params = {}, held = {}, tool }: Setting,
  files: Record<string, keyof typeof FILES>,
) {
  const lab = await loadLab(id);
  const slots: Slot[] = Object.entries(lab.inputs(earlyParams(lab, params))).map(([name, spec]) => ({
    name,
    spec,
    holds: held[name],
  }));
  const spec = { label: 'Other', dtype: 'u8', accepts: 'bytes' } as const;
  if (tool) slots.unshift({ name: 'tool', spec, role: 'tool' });
  if (lab.bundle) slots.unshift({ name: 'mesh', spec, role: 'bundle' });
  return routesAmong(slots, files);
}

async function routesAmong(slots: Slot[], files: Record<string, keyof typeof FILES>) {
  const arrivals = await Promise.all(
    Object.entries(files).map(async ([name, kind]) => ({
      name,
      content: await describeContent(await FILES[kind](), true),
    })),
  );
  const names = (some: Slot[]) => some.map(({ name }) => name).join('+');
  return routeFiles(arrivals, slots).map((route) => {
    if (route.kind === 'refused') return route.reason;
    return route.kind === 'sure'
      ? names(route.slots)
      : `${route.kind}: ${route.choices.map(names).join(', ')}`;
  });
}

test("an array of records goes to a shader's buffer", async () => {
  const header = "{'descr': [('at', '<f4'), ('id', '<u4')], 'fortran_order': False, 'shape': (1,), }\n";
  const bytes = Buffer.from(
    `\x93NUMPY\x01\x00${String.fromCharCode(header.length)}\x00${header}12345678`,
    'latin1',
  );
  const slot: Slot = { name: 'parts', spec: { label: 'parts', dtype: 'u32', accepts: 'buffer' } };
  const arrival = { name: 'saved.npy', content: await describeContent(bytes, true) };
  expect(routeFiles([arrival], [slot])).toEqual([{ kind: 'sure', slots: [slot] }]);
});

describe("for a shader's textures", () => {
  const textures = async (names: string[], files: Record<string, keyof typeof FILES>) =>
    routesAmong(
      names.map((name) => ({
        name,
        spec: { label: name, dtype: 'f32', accepts: 'texture', optional: true },
      })),
      files,
    );
  const pass = ['gVelocity', 'ColorBuffer', 'DepthBuffer'];

  test("files with no telling name go by their values and the variables' names", async () => {
    expect(
      await textures(pass, { 'a.dds': 'depthTexture', 'b.exr': 'hdrPicture', 'c.exr': 'rgbaMotion' }),
    ).toEqual(['DepthBuffer', 'ColorBuffer', 'gVelocity']);
    expect(await textures(['Depth', 'noise', 'SceneColor'], { 'a.png': 'photograph' })).toEqual([
      'SceneColor',
    ]);
    expect(await textures(['Depth'], { 'a.png': 'photograph' })).toEqual(['Depth']);
  });

  test("a render offers each of its layers in place of the user's files", async () => {
    const slots = ['Color', 'Depth'].map((name): Slot => ({
      name,
      spec: { label: name, dtype: 'f32', accepts: 'texture' },
      holds: 'old.dds',
    }));
    expect(await routesAmong(slots, { 'a.exr': 'fullRender' })).toEqual([
      'replaces: Depth+Color, Depth, Color',
    ]);
  });

  test('a render fills each that it has a layer for, unless another file is named for it', async () => {
    expect(await textures(pass, { 'a.exr': 'fullRender' })).toEqual(['DepthBuffer+gVelocity+ColorBuffer']);
    expect(await textures(['src', 'Depth'], { 'a.exr': 'fullRender' })).toEqual(['Depth+src']);
    expect(await textures(pass, { 'color.exr': 'fullRender', 'depth.dds': 'depthTexture' })).toEqual([
      'gVelocity+ColorBuffer',
      'DepthBuffer',
    ]);
  });
});

describe('in the Motion lab', () => {
  const empty = { lab: 'motion' };
  const withDepth = { lab: 'motion', held: { depth: 'depth.exr' } };

  test('RGBA files are told apart by their values, whatever they are called', async () => {
    expect(await routes(empty, { 'a.exr': 'rgbaMotion', 'b.exr': 'rgbaDepth' })).toEqual([
      'geometry',
      'depth',
    ]);
    expect(await routes(empty, { 'a.exr': 'greyDepth' })).toEqual(['depth']);
    expect(await routes(empty, { 'a.png': 'depthWithAlpha' })).toEqual(['depth']);
    expect(await routes(withDepth, { 'b.exr': 'rgbaMotion' })).toEqual(['geometry']);
  });

  test('a name outweighs the values', async () => {
    expect(await routes(withDepth, { 'motion.exr': 'rgbaDepth' })).toEqual(['geometry']);
    expect(await routes(empty, { 'frame_mv.bin': 'dump', 'frame_z.bin': 'dump' })).toEqual([
      'geometry',
      'depth',
    ]);
  });

  test("Unreal's two buffers find their places in either order", async () => {
    const [velocity, depth] = [
      { 'GBufferVelocity.dds': 'unrealVelocity' },
      { 'SceneDepthZ.dds': 'depthTexture' },
    ] as const;
    expect(await routes(empty, { ...velocity, ...depth })).toEqual(['geometry', 'depth']);
    expect(await routes(empty, { ...depth, ...velocity })).toEqual(['depth', 'geometry']);
    expect(await routes(empty, { '1.dds': 'unrealVelocity', '2.dds': 'depthTexture' })).toEqual([
      'geometry',
      'depth',
    ]);
  });

  test('a render fills every input that its channels name', async () => {
    expect(await routes(empty, { 'depth.exr': 'render' })).toEqual(['depth+geometry']);
    expect(await routes(withDepth, { 'a.exr': 'render' })).toEqual([
      'replaces: depth+geometry, depth, geometry',
    ]);
  });

  test("nothing replaces a file of the user's unasked", async () => {
    expect(await routes(withDepth, { 'b.dds': 'depthTexture' })).toEqual(['replaces: depth']);
    expect(await routes(withDepth, { 'holiday.png': 'photograph' })).toEqual(['unlikely: geometry, depth']);
    expect(await routes(empty, { 'sunset.exr': 'hdrPicture' })).toEqual(['unlikely: depth, geometry']);
  });

  test('a picture is the colour frame only if its name says so, or if it comes with its frame', async () => {
    expect(
      await routes(empty, { '1.exr': 'hdrPicture', '2.dds': 'depthTexture', '3.dds': 'unrealVelocity' }),
    ).toEqual(['colour', 'depth', 'geometry']);
    expect(await routes(withDepth, { 'SceneColor.png': 'photograph' })).toEqual(['colour']);
    expect(await routes(withDepth, { 'velocity_rgba.exr': 'rgbaMotion' })).toEqual(['geometry']);
  });

  test('values that suit both inputs are asked about', async () => {
    expect(await routes(withDepth, { 'a.exr': 'sideways' })).toEqual(['unclear: geometry, depth']);
    expect(await routes(empty, { 'buffer.bin': 'dump' })).toEqual(['unclear: depth, geometry']);
  });

  test('what suits no input is refused by its own name', async () => {
    expect(
      await routes(withDepth, { README: 'text', 'a.zst': 'dump', 'cut.png': 'damaged', 'a.npy': 'table' }),
    ).toEqual([
      'README is text, which does not suit Depth or Object motion',
      expect.stringMatching(/^a.zst: its format .* end its name in .bin/),
      expect.stringMatching(/^cut.png: /),
      expect.stringMatching(/^a.npy: .*i32 \[7\]/),
    ]);
  });

  test('a third file is left out', async () => {
    expect(await routes(empty, { 'f2.exr': 'render', 'f1.exr': 'render' })).toEqual([
      expect.stringContaining('f2.exr was left out'),
      'depth+geometry',
    ]);
  });

  test('photographs go to the frames of the reprojection', async () => {
    const setting = { lab: 'motion', params: { show: 'reprojection' } };
    expect(await routes(setting, { 'frame10.png': 'photograph', 'frame9.png': 'photograph' })).toEqual([
      'frame',
      'previousFrame',
    ]);
  });
});

test('two frames go by their names, or else by their numbers, and keypoints by their shape', async () => {
  const setting = { lab: 'vision', params: { op: 'lucasKanade' } };
  expect(await routes(setting, { 'a_next.png': 'photograph', 'b_prev.png': 'photograph' })).toEqual([
    'next',
    'previous',
  ]);
  expect(await routes(setting, { 'a.npy': 'points', '10.png': 'photograph', '9.png': 'photograph' })).toEqual(
    ['keypoints', 'next', 'previous'],
  );
  expect(await routes({ ...setting, held: { previous: 'a.png' } }, { 'b.png': 'photograph' })).toEqual([
    'next',
  ]);
});

test("a picture goes to Detile's tool, and never replaces the dump", async () => {
  const setting = { lab: 'detile', tool: true, held: { tiled: 'dump.bin' } };
  expect(await routes(setting, { 'tiled.png': 'photograph' })).toEqual(['tool']);
  expect(await routes(setting, { 'edited.dds': 'depthTexture' })).toEqual(['tool']);
  expect((await routes(setting, { 'second.bin': 'dump' }))[0]).toMatch(/^replaces: tiled/);
  expect((await routes(setting, { 'README.md': 'text' }))[0]).toMatch(/^unlikely/);
  expect((await routes({ ...setting, held: {} }, { 'swizzled.dds': 'depthTexture' }))[0]).toMatch(
    /^unclear: tool, tiled/,
  );
  expect(await routes({ ...setting, held: {} }, { 'first.bin': 'dump' })).toEqual(['tiled']);
});

test('a palette may go with the dump that is replaced, but no dump goes with a palette', () => {
  const spec = { label: '', dtype: 'u8', accepts: 'bytes' } as const;
  const dump: Slot = { name: 'tiled', spec, holds: 'a.bin' };
  const palette: Slot = { name: 'palette', spec: { ...spec, optional: true }, holds: 'a.pal' };
  expect(companionsOf([dump], [dump, palette])).toEqual([palette]);
  expect(companionsOf([palette], [dump, palette])).toEqual([]);
  expect(companionsOf([dump], [dump, { ...palette, holds: undefined }])).toEqual([]);
});

test('an optional input takes a file only by its name', async () => {
  const setting = { lab: 'detile', params: { direction: 'tile' }, held: { linear: 'rows.bin' } };
  expect((await routes(setting, { 'second.bin': 'dump' }))[0]).toMatch(/^replaces: linear, tiled/);
  expect(await routes(setting, { 'original_tiled.bin': 'dump' })).toEqual(['tiled']);
});

test('a texture is the Surface, and a file with no header is a mesh', async () => {
  expect(await routes({ lab: 'surface' }, { 'a.png': 'photograph' })).toEqual(['surface']);
  expect(await routes({ lab: 'refit' }, { 'a.obj': 'text' })).toEqual(['mesh']);
});
