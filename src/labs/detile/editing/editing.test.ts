import { expect, test } from 'vitest';
import { createField } from '../../../core/field';
import { randomSource } from '../../../core/numbers';
import { canEncode } from '../../../core/texels/surface';
import { joinBytes } from '../../../formats/binary';
import { importPlanes } from '../../../formats/importField';
import { gatherPlane, type Plane } from '../../../formats/picture';
import { mapField } from '../../../formats/planes';
import { encodePng } from '../../../formats/png';
import { Addresses } from '../address';
import { taskOf, type Dump } from '../dump';
import { layoutOf } from '../layout';
import type { DetileParams } from '../params';
import { withDefaults } from '../paramTable';
import { detileLevel, detileReference } from '../reference';
import { elementFormats, elementParams, storedBitsOf } from '../texels/elementFormats';
import { patchLevel } from './patch';
import { saveLevel } from './save';

const ignore = () => {};

/** Level 1 of noise: 22 × 13 texels, in two layers if the element's size allows them. */
function surface(showAs: string, other: Partial<DetileParams> = {}) {
  const odd = [4, 24].includes(storedBitsOf(elementFormats[showAs]));
  const layout = odd ? { swizzleMode: '3DS' } : { swizzleMode: '256B_S', layers: 2 };
  const size = { width: 45, height: 27, mipLevels: 3, mipLevel: 1, byteOffset: 5 };
  const params = withDefaults({ ...elementParams(showAs), ...layout, ...size, ...other });
  const random = randomSource(1);
  const noise = (length: number) => new Uint8Array(length).map(() => 256 * random());
  const dump: Dump = { tiled: noise(layoutOf(params).surfaceBytes + 99), palette: noise(1024) };
  return { params, dump };
}

const patch = (dump: Dump, params: DetileParams, bytes: Uint8Array) =>
  patchLevel(dump, params, { name: 'edit.png', bytes });
const pngOf = (dump: Dump, params: DetileParams) => saveLevel(dump, params, 'png', ignore);

/** The decoded picture, as `run --format png` writes it. */
function picturePlanes(dump: Dump, params: DetileParams): Plane[] {
  const { picture } = detileReference(taskOf(dump, params));
  const [height, width] = picture.shape;
  return ['R', 'G', 'B', 'A'].map((name, at) => ({
    name,
    white: 255,
    field: gatherPlane(picture, width, height, at, 4),
  }));
}

test.each(Object.keys(elementFormats))(
  'a level of %s that comes back unedited changes no byte',
  async (showAs) => {
    const { params, dump } = surface(showAs, { flipY: true });
    for (const file of [await pngOf(dump, params), encodePng(picturePlanes(dump, params), ignore)])
      expect((await patch(dump, params, file)).changedBytes).toBe(0);
  },
);

const encodable = Object.keys(elementFormats).filter(
  (name) => canEncode(elementFormats[name]) && !elementFormats[name].indexed,
);

test.each(encodable)('painting one element of %s changes only that element', async (showAs) => {
  const { params, dump } = surface(showAs);
  const side = params.elementWidth;
  const planes = await importPlanes(await pngOf(dump, params), {});
  const painted = Array.from(
    { length: side * side },
    (_, at) => (2 * side + Math.floor(at / side)) * 22 + 3 * side + (at % side),
  );
  for (const { field, white } of planes) for (const at of painted) field.data[at] = white!;
  const { file } = await patch(dump, params, encodePng(planes, ignore));

  const layout = layoutOf(params);
  const start = params.byteOffset + new Addresses(layout).byteOf({ x: 3, y: 2, layer: 0 });
  const changed = [...file.keys()].filter((at) => file[at] !== dump.tiled[at]);
  expect(file.length).toBe(dump.tiled.length);
  expect(changed.filter((at) => at < start || at >= start + layout.elementBytes)).toEqual([]);
  const [first] = await importPlanes(await pngOf({ tiled: file }, params), {});
  for (const at of painted) expect(first.field.data[at] / first.white!).toBeGreaterThan(0.96);
});

test.each([
  'gc-cmpr',
  'gc-rgb5a3',
  'psp-dxt1',
  'psp-dxt3',
  'psp-dxt5',
  '3ds-etc1',
  '3ds-etc1a4',
  'ps2-rgba8',
])('a gradient that is painted into %s comes back nearly as it was', async (showAs) => {
  const { params, dump } = surface(showAs, { layers: 1 });
  const planes = picturePlanes(dump, params);
  planes.forEach(({ field }, channel) =>
    field.data.set(
      field.data.map((_, at) =>
        channel === 3 ? 255 : 40 * channel + 5 * (at % 22) + 3 * Math.floor(at / 22),
      ),
    ),
  );
  const { file } = await patch(dump, params, encodePng(planes, ignore));
  picturePlanes({ tiled: file }, params).forEach(({ field }, channel) => {
    const errors = Array.from(field.data, (value, at) => Math.abs(value - planes[channel].field.data[at]));
    expect(Math.max(...errors)).toBeLessThanOrEqual(15);
  });
});

test('a painted texel takes the nearest palette entry, and colours that are not in the palette are counted', async () => {
  const { params, dump } = surface('index8', { paletteOrder: 'csm1' });
  const planes = await importPlanes(await pngOf(dump, params), {});
  const entry = (number: number) => [...dump.palette!.subarray(4 * number, 4 * number + 4)];
  const nearly = entry(16).map((value, channel) => (channel === 0 ? value ^ 1 : value));
  [entry(200), nearly, nearly].forEach((colour, texel) =>
    planes.forEach(({ field }, at) => (field.data[texel] = colour[at])),
  );
  const { file, changedBytes, missingColours } = await patch(dump, params, encodePng(planes, ignore));
  expect([...detileLevel(file, params).subarray(0, 3)]).toEqual([208, 8, 8]);
  expect([changedBytes, missingColours]).toEqual([3, 1]);
});

test.each([
  ['rounds down', (value: number) => Math.floor(value / 257)],
  ['drops the low byte', (value: number) => value >> 8],
  ['rounds', (value: number) => Math.round(value / 257)],
])(
  'a float texture changes only where it was painted, in an editor that %s to get 8 bits',
  async (_, cut) => {
    const params = withDefaults({ swizzleMode: 'LINEAR_GENERAL', showAs: 'r32f', width: 100, height: 60 });
    const random = randomSource(4);
    const values = new Float32Array(6000).map(() => 0.2 + random());
    const dump = { tiled: new Uint8Array(values.buffer) };
    const [grey] = await importPlanes(await pngOf(dump, params), {});
    const field = mapField(grey.field, 'u8', cut);
    field.data.fill(0, 1000, 1600);
    const { file } = await patch(dump, params, encodePng([{ ...grey, white: 255, field }], ignore));
    expect(new Float32Array(file.buffer)).toEqual(values.slice().fill(0, 1000, 1600));
  },
);

test('an alpha of zeros is left out of the PNG, and stays zero if an editor adds one', async () => {
  const { params, dump } = surface('rgba8', { byteOffset: 0 });
  dump.tiled = dump.tiled.map((byte, at) => (at % 4 === 3 ? 0 : byte));
  const warnings: string[] = [];
  const planes = await importPlanes(await saveLevel(dump, params, 'png', (text) => warnings.push(text)), {});
  expect(planes.map(({ name }) => name)).toEqual(['R', 'G', 'B']);
  expect(warnings).toEqual(['Alpha is 0 everywhere, so the PNG was saved without it']);
  const opaque = createField('u8', planes[0].field.shape);
  opaque.data.fill(255);
  const file = encodePng([...planes, { name: 'A', white: 255, field: opaque }], ignore);
  expect((await patch(dump, params, file)).changedBytes).toBe(0);
});

test.each(['bc6h', 'rgba16f', 'bc1', 'a8l8', 'gc-rgb565'])(
  '%s saved as EXR or DDS comes back unchanged',
  async (showAs) => {
    const { params, dump } = surface(showAs);
    for (const extension of ['exr', 'dds'] as const)
      expect((await patch(dump, params, await saveLevel(dump, params, extension, ignore))).changedBytes).toBe(
        0,
      );
  },
);

test("a DDS in the level's own format goes in bit for bit", async () => {
  const { params, dump } = surface('bc7');
  const other = await saveLevel({ tiled: dump.tiled.toReversed() }, params, 'dds', ignore);
  expect(await saveLevel({ tiled: (await patch(dump, params, other)).file }, params, 'dds', ignore)).toEqual(
    other,
  );
});

test.each([
  ['astc-6x5', Uint8Array.of(0x13, 0xab, 0xa1, 0x5c, 6, 5, 1, 22, 0, 0, 13, 0, 0, 1, 0, 0)],
  ['etc2-rgba', joinBytes(['PKM 20', Uint8Array.of(0, 3, 0, 24, 0, 16, 0, 22, 0, 13)])],
  ['eac-r11', new Uint8Array()],
])("%s takes the user's own compressed blocks, and refuses a painted picture", async (showAs, header) => {
  const { params, dump } = surface(showAs, { layers: 1 });
  const blocks = detileLevel(dump.tiled.toReversed(), params);
  expect(detileLevel((await patch(dump, params, joinBytes([header, blocks]))).file, params)).toEqual(blocks);
  const planes = picturePlanes(dump, params);
  planes[0].field.data[0] ^= 128;
  await expect(patch(dump, params, encodePng(planes, ignore))).rejects.toThrow(
    `edit.png: there is no built-in encoder for ${showAs}`,
  );
});

test('a picture of another size is refused with both sizes', async () => {
  const { params, dump } = surface('rgba8');
  const picture = await pngOf(dump, { ...params, mipLevel: 0 });
  await expect(patch(dump, params, picture)).rejects.toThrow('it is 45 × 54, and this level is 22 × 26');
});
