import type { ImportSettings } from '../core/document';
import { valueAt, type Field } from '../core/field';
import type { InputSpec } from '../core/inputs';
import type { Picture } from './picture';

type Kind = Exclude<InputSpec['accepts'], 'bytes' | 'grey' | undefined>;

/** Channel names that say what they hold, one pattern for each channel of the input, best first. */
const TELLING_NAMES: Record<Kind, RegExp[][]> = {
  depth: [[/depth/i], [/^z$/i], [/^(?!.*(vector|normal|position|motion)).*\.z$/i]],
  motion: [
    [
      /(vector|motion|velocity|flow|forward)\w*\.[xur]$/i,
      /(vector|motion|velocity|flow|forward)\w*\.[yvg]$/i,
    ],
  ],
};

const PLAIN_NAMES = [/(^|\.)[rxu0]$/i, /(^|\.)[gyv1]$/i];

/** The near plane that distances are converted with, until the user gives theirs. */
const USUAL_NEAR = 0.1;

function channelsMatching({ channels }: Picture, patterns: RegExp[]): string[] | undefined {
  const names = patterns.map((pattern) => channels.find(({ name }) => pattern.test(name))?.name);
  return names.every((name) => name !== undefined) ? names : undefined;
}

/** The channels whose names say that they hold `kind`, if there are any. */
export function tellingChannels(picture: Picture, kind: Kind): string[] | undefined {
  return TELLING_NAMES[kind].map((patterns) => channelsMatching(picture, patterns)).find(Boolean);
}

export function channelCount(kind: Kind): number {
  return TELLING_NAMES[kind][0].length;
}

/** Settings to start from, judged by the channels' names and values. */
export function guessSettings(picture: Picture, kind: Kind): ImportSettings {
  const count = channelCount(kind);
  const channels =
    tellingChannels(picture, kind) ??
    channelsMatching(picture, PLAIN_NAMES.slice(0, count)) ??
    picture.channels.slice(0, count).map(({ name }) => name);
  // Blender's Vector pass is previous minus current too, but in pixels and with y up.
  if (kind === 'motion' && channels[0].endsWith('Vector.X'))
    return { channels, scale: [1 / picture.width, -1 / picture.height] };
  if (kind !== 'depth') return { channels };
  const depth = picture.channels.find(({ name }) => name === channels[0])!.read();
  if (depth.dtype === 'u8' || depth.dtype === 'u16')
    return { channels, scale: [1 / (depth.dtype === 'u8' ? 255 : 65535)] };
  return holdsDistances(depth)
    ? { channels, linearDepth: { near: USUAL_NEAR, reversed: false } }
    : { channels };
}

/** Device depth stays within 0 to 1, give or take a few damaged texels. */
function holdsDistances(depth: Field): boolean {
  let beyond = 0;
  for (let texel = 0; texel < depth.data.length; texel++) beyond += Number(valueAt(depth, texel) > 1);
  return beyond > depth.data.length / 4;
}

/** Takes a file with no header for a 16:9 frame if its length allows, or else for the squarest one. */
export function guessRawWidth(byteLength: number, texelBytes: number): number {
  const texels = Math.floor(byteLength / texelBytes);
  const wide = Math.sqrt((texels * 16) / 9);
  if (Number.isInteger(wide) && texels % wide === 0) return wide;
  let height = Math.max(1, Math.floor(Math.sqrt(texels)));
  while (texels % height) height--;
  return texels / height;
}
