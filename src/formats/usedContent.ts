import type { ImportSettings } from '../core/document';
import { InputError } from '../core/errors';
import { decodePicture, formatOf } from './decode';
import { encodeExr } from './exr/encode';
import { membersOfNpz } from './npz';
import { partIndex, readPlanes, selectionOf } from './picture';
import { zip } from './zip';

export interface UsedContent {
  content: Uint8Array;
  settings: ImportSettings;
}

/**
 * A file with only the array, or the part and channels, that `settings` read, and the settings that read it.
 * Nothing if it holds no more than that.
 */
export async function usedContent(
  bytes: Uint8Array,
  settings: ImportSettings,
): Promise<UsedContent | undefined> {
  if (settings.raw) return undefined;
  const format = formatOf(bytes);
  const trim = format === '.npz' ? usedArray : format === 'OpenEXR' ? usedChannels : undefined;
  // A file that cannot be read with these settings is sent as it is, so that the receiver sees the same refusal.
  return trim?.(bytes, settings).catch((error: unknown) => {
    if (!(error instanceof InputError)) throw error;
    return undefined;
  });
}

async function usedArray(bytes: Uint8Array, settings: ImportSettings): Promise<UsedContent | undefined> {
  const members = membersOfNpz(bytes);
  if (members.length < 2) return undefined;
  const { parts = [] } = await decodePicture(bytes, selectionOf(settings));
  const part = parts[partIndex(parts, settings.part)].name;
  const [, file] = members.find(([name]) => name === part)!;
  return { content: zip({ [`${part}.npy`]: file }, 9), settings: { ...settings, part } };
}

async function usedChannels(bytes: Uint8Array, settings: ImportSettings): Promise<UsedContent | undefined> {
  const picture = await decodePicture(bytes, selectionOf(settings));
  const names = picture.channels.map(({ name }) => name);
  const wanted = new Set((settings.channels ?? names).map((name) => names.indexOf(name)));
  // The flag that marks a vector as unwritten is found by its place, which a new file would not keep.
  const keepsAll = wanted.has(-1) || settings.unwritten === 'flagged';
  const isAllUsed = (keepsAll || wanted.size === names.length) && (picture.parts?.length ?? 1) === 1;
  if (isAllUsed) return undefined;
  const planes = await readPlanes(picture, keepsAll ? undefined : [...wanted]);
  const { part: _part, level: _level, window: _window, ...rest } = settings;
  return { content: encodeExr(planes), settings: rest };
}
