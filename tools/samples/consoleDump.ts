import { createField, type Field, type Fields } from '../../src/core/field';
import { encodeSurface } from '../../src/core/texels/surface';
import { gatherPlane } from '../../src/formats/picture';
import { taskOf } from '../../src/labs/detile/dump';
import { layoutOf } from '../../src/labs/detile/layout';
import { withDefaults } from '../../src/labs/detile/paramTable';
import { samples } from '../../src/labs/detile/presets';
import { tileLevel } from '../../src/labs/detile/reference';
import { elementFormats, type ElementFormat } from '../../src/labs/detile/texels/elementFormats';
import { formatOf } from '../../src/labs/detile/texels/palette';

const CHANNELS = [0, 1, 2, 3];

/** For a format of 8-bit RGB or RGBA. */
function encode(picture: Field, format: ElementFormat): Uint8Array {
  const [height, width] = picture.shape;
  return encodeSurface(
    format.samples.map((_, channel) => gatherPlane(picture, width, height, channel, 4)),
    format,
  );
}

/** A row of `count` colours: the group of texels that strays most along one channel is cut at its mean, again and again. */
function chooseColours({ data }: Field, count: number): Field {
  const describe = (texels: number[]) => {
    const sumOf = (of: (texel: number) => number) => texels.reduce((sum, texel) => sum + of(texel), 0);
    const mean = CHANNELS.map((channel) => sumOf((texel) => data[4 * texel + channel]) / texels.length);
    const errors = CHANNELS.map((channel) =>
      sumOf((texel) => (data[4 * texel + channel] - mean[channel]) ** 2),
    );
    return { texels, mean, error: Math.max(...errors), channel: errors.indexOf(Math.max(...errors)) };
  };
  const groups = [describe([...Array(data.length / 4).keys()])];
  while (groups.length < count) {
    const worst = groups.reduce((most, group) => (group.error > most.error ? group : most));
    const isLow = (texel: number) => data[4 * texel + worst.channel] < worst.mean[worst.channel];
    const halves = [worst.texels.filter(isLow), worst.texels.filter((texel) => !isLow(texel))];
    groups.splice(groups.indexOf(worst), 1, ...halves.map(describe));
  }
  return createField(
    'u8',
    [1, count, 4],
    groups.flatMap(({ mean }) => mean.map(Math.round)),
  );
}

/** Encodes and tiles a picture at every mip level, with any palette, as the sample's parameters say. */
export function consoleDump(id: string, pictureAt: (width: number, height: number) => Field): Fields {
  const params = withDefaults(samples.find((sample) => sample.id === id)!.params!);
  const levels = Array.from({ length: params.mipLevels }, (_, level) =>
    pictureAt(params.width >> level, Math.max(1, params.height >> level)),
  );
  const {
    indexed,
    samples: [index],
  } = elementFormats[params.showAs];
  const palette = indexed
    ? encode(chooseColours(levels[0], 2 ** index.bits), elementFormats[params.paletteFormat])
    : [];
  const length = Math.max(
    params.byteOffset + layoutOf(params).surfaceBytes,
    params.paletteOffset + palette.length,
  );
  const tiled = createField('u8', [length]);
  tiled.data.set(palette, params.paletteOffset);
  const format = formatOf(taskOf({ tiled: tiled.data }, params));
  levels.forEach((picture, mipLevel) =>
    tileLevel(encode(picture, format), tiled.data, { ...params, mipLevel }),
  );
  return { tiled };
}
