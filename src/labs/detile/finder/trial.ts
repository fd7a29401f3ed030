import { bytesOf, createField, fieldFromBytes, type Field } from '../../../core/field';
import { numberToHalf } from '../../../core/half';
import { clamp, randomBelow, randomChoice, randomSource } from '../../../core/numbers';
import { encodeSurface } from '../../../core/texels/surface';
import { dtypeOfSample, texelFormats, whiteOfSample } from '../../../core/texels/texelFormats';
import { addressOf, termsOf } from '../address';
import { layoutOf } from '../layout';
import { gpus, modes } from '../modes';
import { withDefaults, type DetileParams } from '../params';
import { detileReference } from '../reference';

// Dumps with a known answer, for the finder's tests, its benchmark and tools/finderTrial.ts.

export interface Dump {
  bytes: Uint8Array;
  params: DetileParams;
  /** Whether the padding is noise, and not zeros. */
  noisy: boolean;
}

const FORMATS = [
  'r8',
  'rg8',
  'r16',
  'b5g6r5',
  'rgba8',
  'rgb10a2',
  'r32f',
  'rg16f',
  'rgba16f',
  'rgba32f',
  'bc1',
  'bc3',
  'bc4',
  'bc5',
  'bc6h',
  'bc7',
];

/** Three planes of noise at every scale, stretched sideways. */
export function clouds(): Field[] {
  return [1, 2, 3].map((start) => {
    const random = randomSource(start);
    const waves = Array.from({ length: 24 }, (_, at) => [
      1.25 ** at * (random() - 0.5),
      1.25 ** at * 3 * (random() - 0.5),
      7 * random(),
      0.15 / 1.12 ** at,
    ]);
    const values = Array.from({ length: 256 * 256 }, (_, at) =>
      waves.reduce(
        (sum, [across, down, phase, size]) =>
          sum + size * Math.sin(((at % 256) * across + (at >> 8) * down) / 100 + phase),
        0.5,
      ),
    );
    return createField('f32', [256, 256], values);
  });
}

/** Tiles a picture, given as f32 planes from 0 to 1, after stretching it to each level's size. */
export function makeDump(picture: Field[], given: Partial<DetileParams>, noise?: () => number): Dump {
  const format = texelFormats[given.showAs!];
  const element = {
    bytesPerElement: format.bytes,
    elementWidth: format.blockWidth,
    elementHeight: format.blockHeight,
  };
  const params = withDefaults({ ...given, ...element });
  let tiled: Field = createField('u8', [params.byteOffset + layoutOf(params).surfaceBytes]);
  if (noise) tiled.data.set(tiled.data.map(() => 256 * noise()));
  for (let mipLevel = 0; mipLevel < params.mipLevels; mipLevel++) {
    const [width, height] = [params.width, params.height].map((side) => Math.max(1, side >> mipLevel));
    const planes = format.samples.map((sample, channel) => {
      const plane = createField(dtypeOfSample(sample, format.codec), [height, width]);
      const white = whiteOfSample(sample, format.codec);
      for (let at = 0; at < plane.data.length; at++) {
        const [u, v] = [(at % width) / width, Math.floor(at / width) / height];
        const value =
          sample.name === 'A' ? 1 : clamp(bilinear(picture[channel % picture.length], u, v), 0, 1);
        plane.data[at] =
          plane.dtype === 'f16' ? numberToHalf(value) : white > 1 ? Math.round(value * white) : value;
      }
      return plane;
    });
    const elements = encodeSurface(planes, format);
    const linear = fieldFromBytes('u8', [elements.length], elements);
    ({ tiled } = detileReference({
      params: { ...params, mipLevel, direction: 'tile' },
      inputs: { linear, tiled },
    }));
  }
  return { bytes: bytesOf(tiled), params, noisy: Boolean(noise) };
}

function bilinear({ shape: [height, width], data }: Field, u: number, v: number): number {
  const [x, y] = [u * (width - 1), v * (height - 1)];
  const at = Math.floor(y) * width + Math.floor(x);
  const across = (left: number) => data[left] + (data[left + 1] - data[left]) * (x % 1);
  return across(at) + (across(at + width) - across(at)) * (y % 1);
}

/** Any mode, GPU and format, at an odd size from 100 to 700 texels a side. One in four has noise in its padding. */
export function randomDump(picture: Field[], random: () => number): Dump {
  const side = () => 100 + randomBelow(random, 600);
  const swizzleMode = randomChoice(random, Object.keys(modes));
  const gpu = modes[swizzleMode].family === 'amd' ? randomChoice(random, Object.keys(gpus)) : 'ps5';
  return makeDump(
    picture,
    { swizzleMode, gpu, showAs: randomChoice(random, FORMATS), width: side(), height: side() },
    random() < 0.25 ? random : undefined,
  );
}

/** Whether `found` has the dump's kind of element, nearly all of its picture, and every element in the right place. */
export function isTruth(found: DetileParams, { params }: Dump): boolean {
  const [truth, guess] = [layoutOf(params), layoutOf(found)];
  const [columns, rows] = [Math.min(truth.columns, guess.columns), Math.min(truth.rows, guess.rows)];
  if (found.bytesPerElement !== params.bytesPerElement || found.elementWidth !== params.elementWidth)
    return false;
  const [trueTerms, guessedTerms] = [termsOf(truth, 1), termsOf(guess, 1)];
  for (let y = 0; y < rows; y++)
    for (let x = 0; x < columns; x++)
      if (
        params.byteOffset + addressOf(truth, trueTerms, x, y, 0) !==
        found.byteOffset + addressOf(guess, guessedTerms, x, y, 0)
      )
        return false;
  return columns * rows >= 0.95 * truth.columns * truth.rows;
}
