import type { ImportSettings } from '../core/document';
import { InputError } from '../core/errors';
import { dtypes, type Dtype } from '../core/field';
import type { Target } from '../core/inputs';
import { counted } from '../core/text';
import type { Part, Size } from './picture';
import { colourChannels } from './planes';
import type { Kind } from './presets';

// Which of a file's values an input reads.

/** The x and the y of a layer whose name matches `words`. */
const vectorIn = (words: string) =>
  ['[xur0]|red', '[yvg1]|green'].map((axis) => new RegExp(`(${words})[\\w. ]*\\.(${axis})$`, 'i'));

/** Channel names that say what they hold, one pattern for each channel of the input, best first. */
const TELLING_NAMES: Record<string, RegExp[][] | undefined> = {
  depth: [
    // A pass that is called just that comes before others, such as Blender's "Denoising Depth".
    [/(^|\.)depth(\.[zrvy0]|\.red)?$/i],
    [/^z$/i],
    [/^(?!.*denois).*depth[^.]*(\.[zrvy0]|\.red)?$/i],
    [/depth/i],
    [/^(?!.*(vector|velocity|normal|position|motion|\b[NP]\.)).*\.z$/i],
  ],
  motion: [
    vectorIn('(^|\\.)(vector|backward)(?=\\.)'),
    vectorIn('vector|motion|velocity|flow|forward'),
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

export function checkChannelCount(kind: Kind, count: number): void {
  if (kind === undefined) return;
  const counts = kind === 'grey' ? [1, 3] : channelCount(kind) ? [channelCount(kind)] : [1, 2, 3, 4];
  if (!counts.includes(count))
    throw new InputError(
      `its shape or its settings give ${counted(count, 'channel')}, and ${kind} takes ${counts.join(' or ')}`,
    );
}

export function guessChannels(part: Part, kind: Kind): string[] {
  const names = part.channelNames;
  if (kind === undefined) return names;
  if (kind === 'texels') return colourChannels(names.map((name) => ({ name }))).map((at) => names[at]);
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

/** What a frame of raw values may be stored as, for depth and for motion, the usual first. */
const RAW_TYPES: Record<string, [Dtype, channels: number][] | undefined> = {
  depth: [
    ['f32', 1],
    ['u16', 1],
    ['f32', 4],
  ],
  motion: [
    ['f16', 2],
    ['f32', 2],
    ['f32', 4],
  ],
};

/** A layout to start from for a file with no header. If the length suits one of the sizes in `frames`, it has that. */
export function guessRawLayout(
  byteLength: number,
  { accepts, dtype }: Target,
  frames: Size[],
): ImportSettings['raw'] {
  // A shader's buffer takes the bytes as they are, and no rows are made up for it.
  if (accepts === 'buffer') return undefined;
  const types = RAW_TYPES[accepts ?? ''] ?? [1, 3, 4].map((channels) => [dtype, channels] as const);
  const layouts = types.map(([type, channels]) => ({ dtype: type, channels, byteOffset: 0 }));
  const texelBytes = (layout: (typeof layouts)[number]) => layout.channels * dtypes[layout.dtype].bytes;
  for (const [width, height] of frames) {
    const fitting = layouts.find((layout) => texelBytes(layout) * width * height === byteLength);
    if (fitting) return { ...fitting, width };
  }
  return { ...layouts[0], width: guessRawWidth(byteLength, texelBytes(layouts[0])) };
}

/** Takes a file with no header for a 16:9 frame if its length allows, or else for the squarest one. */
function guessRawWidth(byteLength: number, texelBytes: number): number {
  const texels = Math.max(1, Math.floor(byteLength / texelBytes));
  const wide = Math.sqrt((texels * 16) / 9);
  if (Number.isInteger(wide) && texels % wide === 0) return wide;
  let height = Math.max(1, Math.floor(Math.sqrt(texels)));
  while (texels % height) height--;
  return texels / height;
}
