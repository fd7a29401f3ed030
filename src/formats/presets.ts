import type { ImportSettings } from '../core/document';
import { InputError } from '../core/errors';
import type { InputSpec } from '../core/inputs';
import { omit } from '../core/records';
import { KITTI } from './kitti';
import type { Plane, SampleType } from './picture';
import { whiteOf } from './planes';

// docs/captures.md says what each convention is, and where it is written down.
// Links hold a preset's id, so its numbers must never change.

export type Kind = InputSpec['accepts'];

/** What a preset needs to know of a file. */
export interface Capture {
  width: number;
  height: number;
  /** The stored value that stands for 1, or for integers that are not normalised, their largest. */
  white: number;
  /** The same, but 1 for integers that are not normalised. */
  unit: number;
}

const NUMBERS = ['offset', 'scale', 'squared', 'unwritten'] as const;
export type Numbers = Pick<ImportSettings, (typeof NUMBERS)[number]>;

/** One convention for what a file's values mean. */
export interface ImportPreset {
  id: string;
  label: string;
  /** For motion: what the file holds, in a few words. */
  holds?: string;
  /** Worked out whenever the file is read, so that they follow its size and its type. */
  numbers?(capture: Capture): Numbers;
  /** Copied into the settings, where the user may change them. */
  start?: Pick<ImportSettings, 'flipY' | 'linearDepth'>;
  /** The value that is white in a picture. */
  white?: number;
  /** The types that a typeless texture may have under this convention. The first that it allows is taken. */
  types: SampleType[];
  /** Depth and motion presets with the same engine belong together. */
  engine?: string;
  /** For device depth: whether it is 1 at the near plane. */
  nearIsOne?: boolean;
}

/** The near plane that distances are converted with, until the user gives theirs. */
export const DISTANCES = { near: 0.1, reversed: false };

function deviceDepth(id: string, label: string, nearIsOne: boolean, engine?: string): ImportPreset {
  const numbers = ({ white }: Capture) => (white === 1 ? {} : { scale: [1 / white] });
  return { id, label, numbers, nearIsOne, engine, types: ['unorm', 'float'] };
}

function distances(id: string, label: string, scale = 1, engine?: string): ImportPreset {
  return {
    id,
    label,
    numbers: () => (scale === 1 ? {} : { scale: [scale] }),
    start: { linearDepth: DISTANCES },
    engine,
    types: [Math.abs(scale) === 1 ? 'float' : 'uint'],
  };
}

const UPSIDE_DOWN = { start: { flipY: true } };

const DEPTH: ImportPreset[] = [
  deviceDepth('device', 'Device depth, 0 near', false),
  deviceDepth('reversed', 'Reversed Z, 1 near', true),
  deviceDepth('unreal', 'Unreal, reversed Z', true, 'unreal'),
  deviceDepth('unity', 'Unity, upright, reversed Z', true, 'unity'),
  {
    ...deviceDepth('unity-flipped', 'Unity, upside down, reversed Z', true, 'unity-flipped'),
    ...UPSIDE_DOWN,
  },
  deviceDepth('fsr', 'FSR, reversed Z', true, 'fsr'),
  distances('distance', 'Distances'),
  distances('blender', 'Blender, distances', 1, 'blender'),
  distances('view-z', 'Negative distances (view-space z)', -1),
  distances('millimetres', 'Distances in millimetres', 1 / 1000),
  distances('kitti', 'KITTI, 256ths of a metre', 1 / 256, 'kitti'),
  distances('tum', 'TUM RGB-D, 5000ths of a metre', 1 / 5000),
];

type Axes = [x: number, y: number];

/** Reads the scale that takes a stored vector to previous minus current, with y down. */
function describeAxes(unit: string, [x, y]: Axes): string {
  return `${unit}, y ${x * y > 0 ? 'down' : 'up'}, pointing ${x > 0 ? 'back' : 'forward'} in time`;
}

function inUv(id: string, label: string, axes: Axes, engine?: string): ImportPreset {
  const numbers = ({ unit }: Capture) => ({ scale: axes.map((axis) => axis / unit) });
  const holds = describeAxes(Math.abs(axes[0]) === 1 ? 'UV' : 'Clip space', axes);
  return { id, label, holds, numbers, engine, types: ['float', 'snorm'] };
}

function inPixels(id: string, label: string, [x, y]: Axes, engine?: string, more?: Numbers): ImportPreset {
  const numbers = ({ width, height, unit }: Capture) => ({
    scale: [x / (width * unit), y / (height * unit)],
    ...more,
  });
  return { id, label, holds: describeAxes('Pixels', [x, y]), numbers, engine, types: ['float', 'sint'] };
}

/** Unreal stores clip-space velocity as v × 0.2495 + 32767/65535, so that 0 is left to mean "none written". */
export const UNREAL = { zero: 32767 / 65535, gain: 0.499 * 0.5 };

function unrealVelocity(id: string, label: string, gamma: boolean): ImportPreset {
  function numbers({ white }: Capture): Numbers {
    const step = 1 / (white * UNREAL.gain);
    const factor = gamma ? step ** 2 / 2 : step;
    return {
      offset: [-UNREAL.zero * white, -UNREAL.zero * white],
      scale: [-0.5 * factor, 0.5 * factor],
      unwritten: 'zero',
      ...(gamma && { squared: true }),
    };
  }
  const holds = gamma ? 'With VELOCITY_ENCODE_GAMMA on' : 'With VELOCITY_ENCODE_GAMMA off';
  return { id, label, holds, numbers, engine: 'unreal', types: ['unorm', 'float'] };
}

/** Optical flow points to the next frame, so its opposite stands in for the way back to the previous one. */
const MOTION: ImportPreset[] = [
  inUv('uv', 'UV units, as stored', [1, 1]),
  inUv('unity', 'Unity, upright', [-1, 1], 'unity'),
  {
    ...inUv('unity-flipped', 'Unity, upside down', [-1, 1], 'unity-flipped'),
    ...UPSIDE_DOWN,
    holds: 'As Unity, with the bottom row first',
  },
  unrealVelocity('unreal', 'Unreal, linear encoding', false),
  unrealVelocity('unreal-gamma', 'Unreal, gamma encoding', true),
  inUv('clip', 'Clip space', [-0.5, 0.5]),
  inPixels('fsr', 'FSR, in pixels', [1, 1], 'fsr'),
  inPixels('blender', 'Blender, Vector pass', [1, -1], 'blender'),
  inPixels('nuke', 'Nuke, backward', [1, -1]),
  inPixels('nuke-forward', 'Nuke, forward', [-1, 1]),
  inPixels('middlebury', 'Optical flow (Middlebury)', [-1, -1], undefined, { unwritten: 'huge' }),
  {
    id: 'kitti',
    label: 'KITTI flow',
    engine: 'kitti',
    types: ['uint'],
    numbers: ({ width, height }) => ({
      offset: [-KITTI.zero, -KITTI.zero],
      scale: [-1 / (KITTI.steps * width), -1 / (KITTI.steps * height)],
      unwritten: 'flagged',
    }),
  },
];

const TYPELESS: ImportPreset[] = [
  { id: 'float', label: 'Floats', types: ['float'] },
  { id: 'unorm', label: 'Normalised integers', types: ['unorm'] },
  { id: 'snorm', label: 'Signed normalised integers', types: ['snorm'] },
];

const WHITES: ImportPreset[] = [1, 255, 65535].map((white) => ({
  id: `0-${white}`,
  label: `Grey levels from 0 to ${white}`,
  white,
  types: ['float'],
}));

export function presetsFor(kind: Kind): ImportPreset[] {
  if (kind === 'bytes') return [];
  if (kind === 'grey') return [...WHITES, ...TYPELESS];
  return kind === 'depth' ? DEPTH : kind === 'motion' ? MOTION : TYPELESS;
}

/** The engine that a preset's name stands for, if any. */
export function engineOf(name: string): string | undefined {
  return [...MOTION, ...DEPTH].find(({ id }) => id === name)?.engine;
}

export const ENGINE_NAMES = MOTION.filter(({ engine }) => engine).map(({ id }) => id);

/** Depth has one preset for an engine, whichever of the engine's names is given. */
export function presetNamed(kind: Kind, name: string): ImportPreset {
  const presets = presetsFor(kind);
  const preset = presets.find(({ id }) => id === name) ?? presets.find(({ id }) => id === engineOf(name));
  if (preset) return preset;
  const known = presets.length > 0 ? `, only ${presets.map(({ id }) => id).join(', ')}` : '';
  throw new InputError(`there is no preset "${name}" for this input${known}`);
}

/** The settings that say which values are read, without those that say what they mean. */
export function withoutMeaning(settings: ImportSettings): ImportSettings {
  return omit(settings, ...NUMBERS, 'preset', 'linearDepth', 'flipX', 'flipY') as ImportSettings;
}

/** A preset replaces what the values mean, and keeps which of them are read. `typeless` is the picture's. */
export function withPreset(
  settings: ImportSettings,
  preset: ImportPreset,
  typeless?: SampleType[],
): ImportSettings {
  const typed = preset.types.find((type) => typeless?.includes(type));
  return { ...withoutMeaning(settings), ...(typed && { typed }), preset: preset.id, ...preset.start };
}

export function captureOf(plane: Plane): Capture {
  const [height, width] = plane.field.shape;
  return { width, height, white: whiteOf(plane), unit: plane.white ?? 1 };
}

/** Settings that spell out a preset's numbers, as those of early links do, with its name in their place. */
export function withPresetRecognised(
  kind: Kind,
  settings: ImportSettings,
  capture: Capture,
  nearIsOne: boolean,
): ImportSettings {
  if (settings.preset !== undefined) return settings;
  const numbersOf = ({ offset = [], scale = [], squared = false, unwritten }: Numbers) =>
    JSON.stringify([
      offset.some(Boolean) && offset,
      scale.some((each) => each !== 1) && scale,
      squared,
      unwritten,
    ]);
  const preset = presetsFor(kind).find(
    (each) =>
      numbersOf(each.numbers?.(capture) ?? {}) === numbersOf(settings) &&
      !each.start?.linearDepth === !settings.linearDepth &&
      (each.nearIsOne ?? nearIsOne) === nearIsOne,
  );
  return preset ? { ...(omit(settings, ...NUMBERS) as ImportSettings), preset: preset.id } : settings;
}

/** The settings with their preset's numbers written out. Numbers that they give themselves stay. */
export function withNumbers(kind: Kind, settings: ImportSettings, capture: Capture): ImportSettings {
  const { preset, ...own } = settings;
  return preset === undefined ? settings : { ...presetNamed(kind, preset).numbers?.(capture), ...own };
}
