import { InputError } from '../core/errors';
import { valueAt, type Field, type FieldType } from '../core/field';
import { formatOf } from './decode';
import { isKittiFlow } from './evidence';
import { tellingChannels } from './guess';
import { decodeNpy, isNpy, recordsOfNpy } from './npy';
import { pictureOf, planesOf } from './opened';
import type { Picture, Progress } from './picture';
import { colourChannels } from './planes';

/** What a file holds, as far as that decides which input it is for. */
export interface Content {
  /** Left out for a file with no header that is known. */
  format?: string;
  isText?: boolean;
  /** Of an `.npy`. */
  array?: FieldType;
  picture?: PictureContent;
  /** Why a file with a known header cannot be read as a picture. */
  fault?: string;
}

export interface PictureContent {
  width: number;
  height: number;
  channels: number;
  /** What its format or its channels' names say that it holds. */
  named: ('depth' | 'motion' | 'colour')[];
  /** Left out where the names tell enough. */
  values?: {
    /** Its channels, up to three and without alpha. */
    colours: number;
    /** How many of those are needed: the ones that are 0 or repeat the first are not. */
    needed: number;
    hasNegative: boolean;
    /** The second channel is 0 everywhere, and the first nearly so, as where one thing moves sideways. */
    isSparse: boolean;
    bits: 8 | 16 | 'float';
  };
}

const SAMPLES = 1 << 16;

/** With `asPicture` false the file is not decoded, which saves the time where every input takes bytes. */
export async function describeContent(
  bytes: Uint8Array,
  asPicture: boolean,
  progress?: Progress,
): Promise<Content> {
  const format = formatOf(bytes);
  if (format === undefined) return { isText: isText(bytes) };
  const content: Content = { format };
  try {
    if (isNpy(bytes)) {
      const records = recordsOfNpy(bytes);
      if (records) return { format, array: { dtype: 'u8', shape: [records.data.length] } };
      const { dtype, shape } = decodeNpy(bytes);
      content.array = { dtype, shape };
    }
    if (asPicture) content.picture = await describePicture(await pictureOf(bytes, {}), format, progress);
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    content.fault = error.message;
  }
  return content;
}

/** Text has none of the control characters but tabs and line ends, and values always have some. */
function isText(bytes: Uint8Array): boolean {
  const start = bytes.subarray(0, SAMPLES);
  const isControl = (byte: number) => byte < 9 || (byte > 13 && byte < 32);
  return start.includes(10) && !start.some(isControl);
}

async function describePicture(
  picture: Picture,
  format: string,
  progress?: Progress,
): Promise<PictureContent> {
  const { width, height, channels } = picture;
  const parts = picture.parts ?? [{ name: '', channelNames: channels.map(({ name }) => name) }];
  const named: PictureContent['named'] = (['depth', 'motion'] as const).filter((kind) =>
    parts.some((part) => tellingChannels(part, kind)),
  );
  const facts = { width, height, channels: channels.length, named };
  const colours = colourChannels(channels)
    .slice(0, 3)
    .map((at) => channels[at].name);
  if (named.length > 0)
    return { ...facts, named: /(^|\.)r(ed)?$/i.test(colours[0]) ? [...named, 'colour'] : named };

  const planes = await planesOf(
    picture,
    colours.filter((name) => name !== 'A' || colours.length === 1),
    false,
    progress,
  );
  if (format === 'PNG' && isKittiFlow(planes)) return { ...facts, named: ['motion'] };
  const [first, ...others] = planes.map(({ field }) => samplesOf(field));
  const isNeeded = (values: number[]) =>
    values.some((value) => value !== 0) && values.some((value, at) => !Object.is(value, first[at]));
  const { dtype } = planes[0].field;
  const values = {
    colours: planes.length,
    isSparse:
      others.length > 0 && !others[0].some(Boolean) && first.filter(Boolean).length < first.length / 2,
    needed: 2 + others.findLastIndex(isNeeded),
    hasNegative: [first, ...others].some((each) => each.some((value) => value < 0)),
    bits: dtype === 'u8' ? 8 : dtype === 'u16' ? 16 : 'float',
  } as const;
  return { ...facts, values };
}

function samplesOf(field: Field): number[] {
  const count = Math.min(SAMPLES, field.data.length);
  return Array.from({ length: count }, (_, at) =>
    valueAt(field, Math.floor((at * field.data.length) / count)),
  );
}
