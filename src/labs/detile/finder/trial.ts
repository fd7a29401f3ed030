import { createField, type Field } from '../../../core/field';
import { numberToHalf } from '../../../core/half';
import { clamp, randomBelow, randomChoice, randomSource } from '../../../core/numbers';
import { encodeSurface } from '../../../core/texels/surface';
import { dtypeOfSample, whiteOfSample } from '../../../core/texels/texelFormats';
import { Addresses } from '../address';
import { consoles } from '../consoles';
import { taskOf } from '../dump';
import { layoutOf } from '../layout';
import { gpus } from '../layouts/amd';
import { modes, usualSwap } from '../modes';
import type { DetileParams } from '../params';
import { withDefaults } from '../paramTable';
import { tileLevel } from '../reference';
import { elementFormats, elementParams, storedBitsOf, type ElementFormat } from '../texels/elementFormats';
import { formatOf } from '../texels/palette';
import { spread } from './elements';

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

/** Encodes `width` × `height` texels of a picture, given as f32 planes from 0 to 1. `place` says where in it each lies. */
function encodePicture(
  picture: Field[],
  format: ElementFormat,
  [width, height]: number[],
  place = (at: number): number[] => [(at % width) / width, Math.floor(at / width) / height],
): Uint8Array {
  const planes = format.samples.map((sample, channel) => {
    const plane = createField(dtypeOfSample(sample, format.codec), [height, width]);
    const white = whiteOfSample(sample, format.codec);
    for (let at = 0; at < plane.data.length; at++) {
      const [u, v] = place(at);
      const isAlpha = sample.name === 'A' && channel > 0;
      const value = isAlpha ? 1 : clamp(bilinear(picture[channel % picture.length], u, v), 0, 1);
      plane.data[at] =
        plane.dtype === 'f16'
          ? numberToHalf(value)
          : plane.dtype === 'f32'
            ? value
            : Math.round(value * white);
    }
    return plane;
  });
  return encodeSurface(planes, format);
}

/** A palette of colours from all over the picture: from dark to light, or in no order. */
function makePalette(picture: Field[], { showAs, paletteFormat }: DetileParams, sorted: boolean): Uint8Array {
  const count = 2 ** elementFormats[showAs].samples[0].bits;
  const places = Array.from({ length: count }, (_, at) => [
    spread(at, 999) / 999,
    spread(at, 999, true) / 999,
  ]);
  const brightness = ([u, v]: number[]) => picture.reduce((sum, plane) => sum + bilinear(plane, u, v), 0);
  if (sorted) places.sort((a, b) => brightness(a) - brightness(b));
  return encodePicture(picture, elementFormats[paletteFormat], [count, 1], (at) => places[at]);
}

interface Habits {
  /** Fills the padding. */
  noise?: () => number;
  paletteFirst?: boolean;
  paletteSorted?: boolean;
}

/** Tiles a picture after stretching it to each level's size. A palette goes straight before or after the surface. */
export function makeDump(picture: Field[], given: Partial<DetileParams>, habits: Habits = {}): Dump {
  const { noise, paletteFirst, paletteSorted = true } = habits;
  const params = withDefaults({ ...given, ...elementParams(given.showAs!) });
  const { surfaceBytes } = layoutOf(params);
  const { indexed } = elementFormats[params.showAs];
  const palette = indexed ? makePalette(picture, params, paletteSorted) : new Uint8Array();
  if (indexed) params.paletteOffset = params.byteOffset + (paletteFirst ? 0 : surfaceBytes);
  const bytes = new Uint8Array(params.byteOffset + surfaceBytes + palette.length).map(() =>
    noise ? 256 * noise() : 0,
  );
  if (paletteFirst) params.byteOffset += palette.length;
  bytes.set(palette, params.paletteOffset);
  const format = formatOf(taskOf({ tiled: bytes }, params));
  for (let mipLevel = 0; mipLevel < params.mipLevels; mipLevel++) {
    const size = [params.width, params.height].map((side) => Math.max(1, side >> mipLevel));
    tileLevel(encodePicture(picture, format, size), bytes, { ...params, mipLevel });
  }
  return { bytes, params, noisy: Boolean(noise) };
}

function bilinear({ shape: [height, width], data }: Field, u: number, v: number): number {
  const [x, y] = [u * (width - 1), v * (height - 1)];
  const at = Math.floor(y) * width + Math.floor(x);
  const across = (left: number) => data[left] + (data[left + 1] - data[left]) * (x % 1);
  return across(at) + (across(at + width) - across(at)) * (y % 1);
}

/** Any desktop or Morton mode, GPU and format, at an odd size from 100 to 700 texels a side. One in four has noise in its padding. */
export function randomDump(picture: Field[], random: () => number): Dump {
  const side = () => 100 + randomBelow(random, 600);
  const swizzleMode = randomChoice(
    random,
    Object.keys(modes).filter((name) => modes[name].code < modes.GAMECUBE.code),
  );
  const gpu = modes[swizzleMode].code < 100 ? randomChoice(random, Object.keys(gpus)) : 'ps5';
  return makeDump(
    picture,
    { swizzleMode, gpu, showAs: randomChoice(random, FORMATS), width: side(), height: side() },
    { noise: random() < 0.25 ? random : undefined },
  );
}

/**
 * A dump as one of the older consoles' games has it, in any of its formats but the GameCube's 14-bit indices. Half have
 * sides that are powers of two from 64 to 512, and some of those have mip levels; the rest have any side from 64 to 512.
 */
export function randomConsoleDump(picture: Field[], random: () => number): Dump {
  const name = randomChoice(random, ['gamecube', 'xbox360', 'ps2', 'psp', '3ds', 'wiiu']);
  const machine = consoles[name];
  const showAs = randomChoice(
    random,
    machine.formats.filter((format) => format !== 'gc-c14x2'),
  );
  const bits = storedBitsOf(elementFormats[showAs]);
  const tiledModes = machine.modes.filter(
    (mode) => mode !== 'LINEAR_GENERAL' && modes[mode].bits.includes(bits),
  );
  const swizzleMode = randomChoice(random, tiledModes.length > 0 ? tiledModes : ['LINEAR_GENERAL']);
  const round = random() < 0.5;
  const side = () => (round ? 64 << randomBelow(random, 4) : 64 + randomBelow(random, 449));
  const [width, height] = [side(), side()];
  const hasLevels =
    round && tiledModes.length > 0 && modes[swizzleMode].counts.includes('mipLevels') && random() < 0.3;
  const given: Partial<DetileParams> = {
    swizzleMode,
    showAs,
    width,
    height,
    mipLevels: hasLevels ? Math.log2(Math.min(width, height)) - 2 : 1,
    byteSwap: machine.swapsBytes ? usualSwap(bits) : 'none',
    pipeBankXor: swizzleMode === 'WIIU_2D_THIN' ? randomBelow(random, 8) : 0,
    paletteFormat: randomChoice(random, machine.paletteFormats),
    paletteOrder: machine.paletteOrder ?? 'linear',
  };
  return makeDump(picture, given, { paletteFirst: random() < 0.5, paletteSorted: random() < 0.5 });
}

/** Whether `found` has the dump's kind of element and its palette, nearly all of its picture, and every byte in the right place. */
export function isTruth(found: DetileParams, { params }: Dump): boolean {
  const [truth, guess] = [layoutOf(params), layoutOf(found)];
  const [columns, rows] = [Math.min(truth.columns, guess.columns), Math.min(truth.rows, guess.rows)];
  const kindOf = (
    { elementWidth, showAs, paletteOffset, paletteOrder }: DetileParams,
    layout: typeof truth,
  ) => [
    elementWidth,
    layout.elementBits,
    layout.swapMask,
    layout.unitBits === 4 && layout.highFirst,
    elementFormats[showAs]?.indexed && [paletteOffset, showAs === 'index8' && paletteOrder],
  ];
  if (kindOf(params, truth).join() !== kindOf(found, guess).join()) return false;
  const [trueAddresses, guessed] = [new Addresses(truth), new Addresses(guess)];
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) {
      const element = { x, y, layer: 0 };
      if (
        8 * params.byteOffset + trueAddresses.bitOf(element) !==
        8 * found.byteOffset + guessed.bitOf(element)
      )
        return false;
    }
  }
  return columns * rows >= 0.95 * truth.columns * truth.rows;
}
