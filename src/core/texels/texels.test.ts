import { expect, test } from 'vitest';
import { decodeRandomElements } from '../../testing/randomElements';
import { createField, valueAt } from '../field';
import { numberToHalf } from '../half';
import { canEncode, decodeSurface, encodeSurface } from './surface';
import { dtypeOfSample, texelFormats, whiteOfSample } from './texelFormats';

// tools/checkTexels.ts gives these digests, once it has compared every texel with a sampler's.
test.each([
  ['bc1', 'b9481a385304587e'],
  ['bc2', '2f2748892021223c'],
  ['bc3', 'd4396c80b4428022'],
  ['bc4', '05f15bf0a1128d40'],
  ['bc5s', 'a21e285f8776bea7'],
  ['bc6h', '389a5dc18d25b368'],
  ['bc6hs', 'bfada7b7db4913b5'],
  ['bc7', '0db61acb8ea81bdb'],
  ['rgb9e5', 'b50c595edbd9a938'],
  ['rg11b10f', 'b6f8a7ecab3a30a4'],
  ['rgb10a2', '5249e2fc72e450b6'],
  ['bgra8', '4cc9d29b4ed8ed37'],
])('random bytes decode as %s the way a sampler does', async (name, digest) => {
  expect((await decodeRandomElements(name)).digest).toBe(digest);
});

const writable = Object.keys(texelFormats).filter((name) => canEncode(texelFormats[name]));

test.each(writable)('a gradient of an odd size survives encoding as %s', (name) => {
  const format = texelFormats[name];
  const [width, height] = [61, 6];
  const whites = format.samples.map((sample) => whiteOfSample(sample, format.codec));
  const planes = format.samples.map((sample, channel) => {
    const dtype = dtypeOfSample(sample, format.codec);
    const sign = sample.kind === 'signed' && channel === 0 ? -1 : 1;
    const values = Array.from(
      { length: width * height },
      (_, at) => sign * whites[channel] * (sample.name === 'A' ? 1 : 0.2 + (at % width) / (80 + 9 * channel)),
    );
    return createField(dtype, [height, width], dtype === 'f16' ? values.map(numberToHalf) : values);
  });
  decodeSurface(encodeSurface(planes, format), format, width, height).forEach((plane, channel) => {
    const errors = Array.from(
      plane.data,
      (_, at) => Math.abs(valueAt(plane, at) - valueAt(planes[channel], at)) / whites[channel],
    );
    expect(Math.max(...errors)).toBeLessThanOrEqual(format.codec || name === 'rg11b10f' ? 0.025 : 0);
  });
});
