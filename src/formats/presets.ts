import type { ImportSettings } from '../core/document';
import { InputError } from '../core/errors';
import type { CaptureFacts } from '../core/inputs';
import { KITTI } from './kitti';

// docs/formats.md says what each convention is, and where it is written down.

/** What a preset needs to know of a file. */
export interface Capture {
  width: number;
  height: number;
  /** The stored value that stands for 1. */
  white: number;
}

/** A link holds the values that a preset gave, and not its name. */
export interface ImportPreset {
  id: string;
  label: string;
  settings: ImportSettings;
  /** What the convention says about the frame. */
  facts?: CaptureFacts;
}

/** The near plane that distances are converted with, until the user gives theirs. */
const USUAL_NEAR = 0.1;

export const DISTANCES = { near: USUAL_NEAR, reversed: false };

/** Unreal stores clip-space velocity as v × 0.2495 + 32767/65535, so that 0 is left to mean "none written". */
const UNREAL = { zero: 32767 / 65535, gain: 0.499 * 0.5 };

export function depthPresets({ white }: Capture): ImportPreset[] {
  const device = white === 1 ? {} : { scale: [1 / white] };
  const [normal, reversed] = [{ nearIsOne: false }, { nearIsOne: true }];
  return [
    { id: 'device', label: 'Device depth, 0 near', settings: device, facts: normal },
    { id: 'reversed', label: 'Reversed Z (Unreal, Unity, FSR)', settings: device, facts: reversed },
    {
      id: 'unity-flipped',
      label: 'Unity, captured upside down',
      settings: { ...device, flipY: true },
      facts: reversed,
    },
    { id: 'blender', label: 'Distances (Blender)', settings: { linearDepth: DISTANCES }, facts: normal },
    {
      id: 'kitti',
      label: 'KITTI, 256ths of a metre',
      settings: { scale: [1 / 256], linearDepth: DISTANCES },
      facts: normal,
    },
  ];
}

/** Optical flow points to the next frame, so its opposite stands in for the way back to the previous one. */
export function motionPresets({ width, height, white }: Capture): ImportPreset[] {
  const unreal = (factor: number) =>
    ({
      offset: [-UNREAL.zero * white, -UNREAL.zero * white],
      scale: [-0.5 * factor, 0.5 * factor],
      unwritten: 'zero',
    }) satisfies ImportSettings;
  const unrealUnit = 1 / (white * UNREAL.gain);
  return [
    {
      id: 'uv',
      label: 'UV units, as stored',
      settings: white === 1 ? {} : { scale: [1 / white, 1 / white] },
    },
    { id: 'blender', label: 'Blender, Vector pass', settings: { scale: [1 / width, -1 / height] } },
    { id: 'unreal', label: 'Unreal, velocity buffer', settings: unreal(unrealUnit) },
    {
      id: 'unreal-gamma',
      label: 'Unreal, with gamma encoding',
      settings: { ...unreal(unrealUnit ** 2 / 2), squared: true },
    },
    { id: 'unity', label: 'Unity, upright', settings: { scale: [-1, 1] } },
    { id: 'unity-flipped', label: 'Unity, captured upside down', settings: { scale: [-1, 1], flipY: true } },
    { id: 'fsr', label: 'FSR, in pixels', settings: { scale: [1 / width, 1 / height] } },
    {
      id: 'kitti',
      label: 'KITTI flow',
      settings: {
        offset: [-KITTI.zero, -KITTI.zero],
        scale: [-1 / (KITTI.steps * width), -1 / (KITTI.steps * height)],
        unwritten: 'flagged',
      },
    },
    {
      id: 'middlebury',
      label: 'Middlebury flow',
      settings: { scale: [-1 / width, -1 / height], unwritten: 'huge' },
    },
  ];
}

/** Other names for a preset, so that one engine's name serves both its depth and its motion. */
const ALIASES: Record<string, string[]> = { reversed: ['unreal', 'unreal-gamma', 'unity', 'fsr'] };

export function presetNamed(presets: ImportPreset[], name: string): ImportPreset {
  const wanted = name.trim().toLowerCase();
  const preset = presets.find(({ id }) => id === wanted || ALIASES[id]?.includes(wanted));
  if (preset) return preset;
  throw new InputError(
    `there is no preset "${name}" for this input${presets.length > 0 ? `, only ${presets.map(({ id }) => id).join(', ')}` : ''}`,
  );
}

/** A preset replaces how the values are understood, and keeps which of them are read. */
export function withPreset(
  { raw, part, level, layer, channels, size }: ImportSettings,
  preset: ImportPreset,
): ImportSettings {
  return JSON.parse(JSON.stringify({ raw, part, level, layer, channels, size, ...preset.settings }));
}
