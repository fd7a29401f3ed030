import type { ImportSettings } from '../core/document';
import type { Target, TexelType } from '../core/inputs';
import { isVariableKind } from '../core/variableFile';
import { formatOf } from './decode';
import {
  depthEvidence,
  greyArrayEvidence,
  motionEvidence,
  typelessEvidence,
  type Evidence,
} from './evidence';
import { channelCount, checkChannelCount, guessChannels, tellingChannels } from './guess';
import { goesAsStored } from './importField';
import { meaningOfName } from './nameWords';
import { partOf, pictureOf, planesOf } from './opened';
import type { Part, Progress, SampleType } from './picture';
import { isFloat } from './planes';
import { captureOf, presetsFor, type Capture, type Kind } from './presets';
import { texelTypeOf } from './texelRows';
import { goesUnchanged, holdsArrays } from './variable';

/** What a file holds, if it is read as a picture. */
export interface PictureFacts {
  format: string;
  width: number;
  height: number;
  parts: string[];
  levels: number;
  layers: number;
  /** The channels to choose from. */
  channelNames: string[];
  typeless?: SampleType[];
  hasPalette?: boolean;
  hasDisplayWindow?: boolean;
}

/** How a file would serve an input. */
export interface Proposal {
  /** Which values are read. What they mean is left to a preset. */
  settings: ImportSettings;
  /** Left out where there is no convention to choose. */
  evidence?: Evidence;
  picture?: PictureFacts;
  /** For depth and motion. */
  capture?: Capture;
  /** For an input that accepts texels. */
  texel?: TexelType;
}

/** The part that has the channels which the settings name, or else those which the input wants. */
async function choosePart(bytes: Uint8Array, kind: Kind, given: ImportSettings): Promise<string | undefined> {
  const { parts = [] } = await pictureOf(bytes, { raw: given.raw, part: given.part });
  if (parts.length < 2) return undefined;
  const hasChannels = ({ channelNames }: Part) =>
    given.channels?.every((name) => channelNames.includes(name));
  const telling = parts.filter((part) => tellingChannels(part, kind));
  const plainest = telling.find(({ name }) => !/denois/i.test(name)) ?? telling[0];
  return (parts.find(hasChannels) ?? plainest ?? parts[0]).name;
}

/** The depth or motion layer of a file that names one, for a variable that is named after it. */
async function layerFor(bytes: Uint8Array, variable: string, given: ImportSettings): Promise<ImportSettings> {
  const meaning = meaningOfName(variable);
  if (given.channels || (meaning !== 'depth' && meaning !== 'motion')) return {};
  const part = given.part ?? (await choosePart(bytes, meaning, given));
  const chosen = part === undefined ? given : { ...given, part };
  const found = partOf(await pictureOf(bytes, chosen), chosen);
  const channels = tellingChannels(found, meaning);
  if (!channels) return {};
  // A file that holds nothing else keeps all of its channels, such as a vector's Z and W.
  const usual = guessChannels(found, 'colour');
  return channels.every((name) => usual.includes(name)) ? chosen : { ...chosen, channels };
}

/**
 * Completes `given` with the part, the window and the channels that suit the input, and looks at their values.
 * The `label` of a shader's input is its variable's name.
 */
export async function proposeImport(
  bytes: Uint8Array,
  { accepts: kind, dtype, label = '' }: Target & { label?: string },
  given: ImportSettings = {},
  progress?: Progress,
): Promise<Proposal> {
  if (kind === 'bytes' || goesAsStored(bytes, kind)) return { settings: {} };
  if (isVariableKind(kind)) {
    if (goesUnchanged(bytes, kind, given)) return { settings: {} };
    const isArray = holdsArrays(bytes, given);
    return proposeImport(
      bytes,
      { accepts: isArray ? undefined : 'colour', dtype },
      isArray ? given : { ...given, ...(await layerFor(bytes, label, given)) },
      progress,
    ).then((proposal) => ({ ...proposal, settings: { ...given, ...proposal.settings } }));
  }
  const settings = { ...given };
  const part = given.part ?? (await choosePart(bytes, kind, given));
  if (part !== undefined) settings.part = part;
  const { hasDisplayWindow, isMirrored, typeless } = await pictureOf(bytes, settings);
  const isCapture = kind === 'depth' || kind === 'motion';
  if (hasDisplayWindow && isCapture) settings.window ??= 'display';
  if (isMirrored) settings.upright ??= true;
  const openTypes = given.typed ? undefined : typeless;
  const usualType = presetsFor(kind)[0].types.find((type) => openTypes?.includes(type));

  const picture = await pictureOf(
    bytes,
    isCapture && usualType ? { ...settings, typed: usualType } : settings,
  );
  const { width, height, parts = [], levels = 1, layers = 1, hasPalette } = picture;
  const { channelNames } = partOf(picture, settings);
  const format = (!settings.raw && formatOf(bytes)) || 'raw';
  const channels = (settings.channels ??= guessChannels(partOf(picture, settings), kind));
  const facts = {
    format,
    width,
    height,
    levels,
    layers,
    channelNames,
    typeless,
    hasPalette,
    hasDisplayWindow,
  };
  const proposal: Proposal = { settings, picture: { ...facts, parts: parts.map(({ name }) => name) } };
  if (openTypes && !isCapture) proposal.evidence = typelessEvidence(openTypes);

  const isGreyArray = kind === 'grey' && (format === '.npy' || format === '.npz');
  if (!isCapture && !isGreyArray && kind !== 'texels') return proposal;
  checkChannelCount(kind, channels.length);
  const planes = await planesOf(picture, channels, kind === 'motion', progress);
  if (kind === 'texels') return { ...proposal, texel: texelTypeOf(planes) };
  const madeForInput =
    format === '.npy' && channelNames.length === channelCount(kind) && planes[0].field.dtype === dtype;
  const specimen = { format, planes, typeless: openTypes, madeForInput };
  if (isGreyArray)
    return isFloat(planes[0].field) ? { ...proposal, evidence: greyArrayEvidence(specimen) } : proposal;
  const evidence = (kind === 'depth' ? depthEvidence : motionEvidence)(specimen);
  return { ...proposal, evidence, capture: captureOf(planes[0]) };
}
