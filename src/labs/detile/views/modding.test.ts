import { expect, test } from 'vitest';
import { randomSource } from '../../../core/numbers';
import { texelFormats } from '../../../core/texels/texelFormats';
import { importPlanes } from '../../../formats/importField';
import { encodePng } from '../../../formats/png';
import { addressOf, termsOf } from '../address';
import { layoutOf } from '../layout';
import { withDefaults } from '../params';
import { showableFormats } from '../texelFormats';
import { levelAsDds, levelAsPng, patchLevel } from './modding';

const ignore = () => {};

function surface(showAs: string) {
  const { bytes, blockWidth, blockHeight } = texelFormats[showAs];
  const element = { showAs, bytesPerElement: bytes, elementWidth: blockWidth, elementHeight: blockHeight };
  const params = withDefaults({
    ...element,
    swizzleMode: '256B_S',
    width: 45,
    height: 27,
    layers: 2,
    mipLevels: 3,
    mipLevel: 1,
    byteOffset: 5,
  });
  const random = randomSource(1);
  return { params, dump: new Uint8Array(layoutOf(params).surfaceBytes + 99).map(() => 256 * random()) };
}

test.each(showableFormats)(
  'a level of %s that is saved as PNG and opened unedited changes no byte',
  async (showAs) => {
    const { params, dump } = surface(showAs);
    expect((await patchLevel(dump, params, await levelAsPng(dump, params, ignore))).changedBytes).toBe(0);
  },
);

test.each(['bgra8', 'b5g6r5', 'rg8s', 'rgba16f', 'bc1', 'bc5', 'bc6h', 'bc7'])(
  'painting one element of %s changes only its bytes',
  async (showAs) => {
    const { params, dump } = surface(showAs);
    const side = params.elementWidth;
    const planes = await importPlanes(await levelAsPng(dump, params, ignore), {});
    const painted = Array.from(
      { length: side * side },
      (_, at) => (13 + 2 * side + Math.floor(at / side)) * 22 + 3 * side + (at % side),
    );
    for (const { field, white } of planes) for (const at of painted) field.data[at] = white!;
    const { file } = await patchLevel(dump, params, encodePng(planes, ignore));

    const layout = layoutOf(params);
    const start = params.byteOffset + addressOf(layout, termsOf(layout, 2), 3, 2, 1);
    const changed = [...file.keys()].filter((at) => file[at] !== dump[at]);
    expect(file.length).toBe(dump.length);
    expect(changed.filter((at) => at < start || at >= start + params.bytesPerElement)).toEqual([]);
    const [red] = await importPlanes(await levelAsPng(file, params, ignore), {});
    for (const at of painted) expect(red.field.data[at] / red.white!).toBeGreaterThan(0.98);
  },
);

test("a DDS in the level's own format goes in bit for bit", async () => {
  const { params, dump } = surface('bc7');
  const other = await levelAsDds(dump.toReversed(), params);
  expect(await levelAsDds((await patchLevel(dump, params, other)).file, params)).toEqual(other);
});

test('a picture of another size is refused with both sizes', async () => {
  const { params, dump } = surface('rgba8');
  const picture = await levelAsPng(dump, { ...params, mipLevel: 0 }, ignore);
  await expect(patchLevel(dump, params, picture)).rejects.toThrow('it is 45 × 54, and this level is 22 × 26');
});
