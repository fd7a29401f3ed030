import type { Field } from '../core/field';
import type { InputSpec } from '../core/inputs';
import { NONE_WRITTEN } from './interpret';
import { looksLikeKitti } from './kitti';
import type { Part, Plane } from './picture';
import { colourChannels, countValues, isFloat } from './planes';

export type Kind = Exclude<InputSpec['accepts'], 'bytes'>;

/** Channel names that say what they hold, one pattern for each channel of the input, best first. */
const TELLING_NAMES: Record<string, RegExp[][] | undefined> = {
  depth: [[/depth/i], [/^z$/i], [/^(?!.*(vector|normal|position|motion)).*\.z$/i]],
  motion: [
    [
      /(vector|motion|velocity|flow|forward)[\w.]*\.[xur0]$/i,
      /(vector|motion|velocity|flow|forward)[\w.]*\.[yvg1]$/i,
    ],
    [/^u$/, /^v$/],
  ],
};

const PLAIN_NAMES = [/(^|\.)[rxu0]$/i, /(^|\.)[gyv1]$/i];

function matching(names: string[], patterns: RegExp[], prefix = ''): string[] | undefined {
  const found = patterns.map((pattern) => names.find((name) => pattern.test(prefix + name)));
  return found.every((name) => name !== undefined) ? found : undefined;
}

/** The channels whose names, or whose part's, say that they hold `kind`, if there are any. */
export function tellingChannels({ name, channelNames }: Part, kind: Kind): string[] | undefined {
  const choices = TELLING_NAMES[kind ?? ''] ?? [];
  return ['', `${name}.`]
    .flatMap((prefix) => choices.map((patterns) => matching(channelNames, patterns, prefix)))
    .find(Boolean);
}

/** How many channels an input of this kind has, if that is fixed. */
export function channelCount(kind: Kind): number | undefined {
  return kind === 'depth' ? 1 : kind === 'motion' ? 2 : undefined;
}

export function guessChannels(part: Part, kind: Kind): string[] {
  const names = part.channelNames;
  if (kind === undefined) return names;
  if (kind === 'grey') {
    const colours = colourChannels(names.map((name) => ({ name })));
    return colours.slice(0, colours.length < 3 ? 1 : 3).map((at) => names[at]);
  }
  if (kind === 'colour') {
    // A stencil beside a depth is no second colour.
    const depth = names.length === 2 ? tellingChannels(part, 'depth') : undefined;
    const colours = depth ?? colourChannels(names.map((name) => ({ name }))).map((at) => names[at]);
    return colours.slice(0, 4);
  }
  const count = channelCount(kind);
  return tellingChannels(part, kind) ?? matching(names, PLAIN_NAMES.slice(0, count)) ?? names.slice(0, count);
}

/** The preset that a file's format, names and values point to. `planes` has the third channel too, for motion. */
export function guessPreset(kind: 'depth' | 'motion', format: string | undefined, planes: Plane[]): string {
  const [{ name, field }] = planes;
  if (kind === 'depth') return isFloat(field) && mostlyBeyondOne(field) ? 'blender' : 'device';
  if (format === '.flo') return 'middlebury';
  if (format === 'PNG' && looksLikeKitti(planes)) return 'kitti';
  if (name.endsWith('Vector.X')) return 'blender';
  if (field.dtype === 'u16') return 'unreal';
  return isFloat(field) && mostlyBeyondOne(field) ? 'fsr' : 'uv';
}

/** Device depth and motion in UV units stay within 1, give or take a few damaged texels and marks of "none written". */
function mostlyBeyondOne(field: Field): boolean {
  const beyond = countValues(field, (value) => Math.abs(value) > 1 && Math.abs(value) !== NONE_WRITTEN[0]);
  return beyond > field.data.length / 4;
}

/** Takes a file with no header for a 16:9 frame if its length allows, or else for the squarest one. */
export function guessRawWidth(byteLength: number, texelBytes: number): number {
  const texels = Math.max(1, Math.floor(byteLength / texelBytes));
  const wide = Math.sqrt((texels * 16) / 9);
  if (Number.isInteger(wide) && texels % wide === 0) return wide;
  let height = Math.max(1, Math.floor(Math.sqrt(texels)));
  while (texels % height) height--;
  return texels / height;
}
