import { describeType } from '../../core/field';
import { suits, type InputSpec } from '../../core/inputs';
import { isVariableKind } from '../../core/variableFile';
import type { Content, PictureContent } from '../../formats/content';
import { meaningOfName, wordsOf, type Meaning } from '../../formats/nameWords';

// Decides which input each of the user's files is for, by its name, its channels and its values.

export interface Arrival {
  name: string;
  content: Content;
}

/** Somewhere that a file can go. */
export interface Slot {
  name: string;
  spec: InputSpec;
  /** A `bundle` is the lab's mesh, and a `tool` takes pictures but is no input. */
  role?: 'bundle' | 'tool';
  /** The name of the user's file that is there now. */
  holds?: string;
}

export type Route =
  /** It goes to all of these. */
  | { kind: 'sure'; slots: Slot[] }
  /** The user picks one of the choices, the likeliest first. */
  | { kind: 'replaces' | 'unclear' | 'unlikely'; choices: Slot[][] }
  | { kind: 'refused'; reason: string };

const [NEVER, UNLIKELY, POSSIBLE, LIKELY, EXACT] = [0, 1, 2, 3, 4];
/** A word in the file's name outweighs all that its shape and its values suggest. */
const NAME_BONUS = 4;
/** An optional input, such as a palette, loses a tie. */
const OPTIONAL_PENALTY = 0.5;
/** Below that of any other input that is possible. */
const SPARE = 1.25;

/** Only a file with such a name is taken for raw values. */
const RAW_NAME = /\.(bin|raw|dat|data|dump|f32|f16)$|^[^.]*$/i;

function sharedWords(fileName: string, { name, spec }: Slot): number {
  const kind = spec.accepts === 'depth' || spec.accepts === 'motion' ? spec.accepts : '';
  const wanted = wordsOf(`${name} ${spec.label} ${kind}`);
  return [...wordsOf(fileName.replace(/\.\w+$/, ''))].filter((word) => wanted.has(word)).length;
}

/** What an input is for. A shader's variable says that only by its name, and a texture is otherwise taken to hold colour. */
function meaningOf({ accepts, label, spare }: InputSpec): Meaning | undefined {
  if (accepts === 'depth' || accepts === 'motion' || accepts === 'colour') return accepts;
  if (!isVariableKind(accepts) || spare) return undefined;
  return meaningOfName(label) ?? (accepts === 'texture' ? 'colour' : undefined);
}

/** It names its colour, or has three channels that differ and do not look like motion. */
function isColourful(picture: PictureContent): boolean {
  const { named, values } = picture;
  return named.includes('colour') || (values?.needed === 3 && fitOfCapture(picture, 'motion') <= UNLIKELY);
}

function fitOfPicture(picture: PictureContent, spec: InputSpec): number {
  const { width, height, channels, named } = picture;
  if (spec.accepts === undefined) {
    const shape = channels === 1 ? [height, width] : [height, width, channels];
    return suits({ dtype: spec.dtype, shape }, spec) ? POSSIBLE : NEVER;
  }
  const meaning = meaningOf(spec);
  const isVariable = isVariableKind(spec.accepts);
  // A shader can read any picture, whatever its variable is called.
  if (meaning === 'depth' || meaning === 'motion')
    return Math.max(fitOfCapture(picture, meaning), isVariable ? POSSIBLE : NEVER);
  if (isVariable && meaningOfName(spec.label) === 'colour' && isColourful(picture)) return EXACT;
  return named.length === 0 || named.includes('colour') ? LIKELY : POSSIBLE;
}

function fitOfCapture({ channels, named, values }: PictureContent, accepts: 'depth' | 'motion'): number {
  if (named.includes(accepts)) return EXACT;
  if (accepts === 'motion' && channels < 2) return NEVER;
  // Bytes are too coarse for depth or motion, so this is most likely a photograph.
  if (!values || values.bits === 8) return UNLIKELY;
  const { colours, needed, hasNegative, isSparse } = values;
  const isOneValue = colours === 1 || (colours === 3 && needed === 1 && !hasNegative);
  if (accepts === 'depth') return isOneValue ? EXACT : UNLIKELY;
  if (colours === 2 || (colours === 3 && (needed === 2 || hasNegative || isSparse))) return EXACT;
  // Unreal keeps more than motion in its four channels of 16 bits.
  return values.bits === 16 && needed === 3 && channels === 4 ? POSSIBLE : UNLIKELY;
}

/** How well a file's content suits a slot. */
function fitOf({ name, content }: Arrival, { spec, role, holds }: Slot): number {
  const { format, isText, array, picture } = content;
  const isPicture = format !== undefined && !format.startsWith('.np');
  if (role === 'tool') return isPicture ? LIKELY : NEVER;
  if (role === 'bundle') return format === undefined ? EXACT : NEVER;
  if (spec.accepts === 'bytes') {
    // A console's texture can come in a container, and is then a dump with a header.
    if (format === 'DDS' || format === 'KTX2') return holds === undefined ? LIKELY : UNLIKELY;
    return isText || isPicture ? UNLIKELY : array ? POSSIBLE : LIKELY;
  }
  if (spec.accepts === 'buffer' && (array || (format === undefined && !isText))) return LIKELY;
  if (format === undefined) return !isText && RAW_NAME.test(name) ? POSSIBLE : NEVER;
  if (array && spec.accepts === 'layers') return POSSIBLE;
  if (array && spec.accepts === undefined) return !suits(array, spec) ? NEVER : spec.shape ? EXACT : POSSIBLE;
  return picture ? fitOfPicture(picture, spec) : NEVER;
}

function scoreOf(file: Arrival, slot: Slot): number {
  const fit = fitOf(file, slot);
  // A name does not make a picture or a text a dump.
  const isNameEnough = fit > UNLIKELY || (fit === UNLIKELY && slot.spec.accepts !== 'bytes');
  const bonus = isNameEnough && !slot.role ? NAME_BONUS * sharedWords(file.name, slot) : 0;
  if (slot.spec.spare) return fit > UNLIKELY ? SPARE + bonus : NEVER;
  return fit + bonus - (slot.spec.optional ? OPTIONAL_PENALTY : 0);
}

/** One slot for each thing that the file's channels name. A file with only colour names nothing. */
function namedSlots(file: Arrival, slots: Slot[]): Slot[] {
  const found = (file.content.picture?.named ?? []).flatMap((kind) => {
    const fitting = slots.filter(
      ({ spec, holds }) =>
        meaningOf(spec) === kind && (kind !== 'colour' || !holds || isVariableKind(spec.accepts)),
    );
    return bestFirst(file, fitting).slice(0, 1);
  });
  return found.some(({ spec }) => meaningOf(spec) !== 'colour') ? found : [];
}

/** Among slots that suit it equally, a free one comes first. */
function bestFirst(file: Arrival, slots: Slot[]): Slot[] {
  return slots
    .filter((slot) => scoreOf(file, slot) > NEVER)
    .toSorted(
      (a, b) => scoreOf(file, b) - scoreOf(file, a) || Number(Boolean(a.holds)) - Number(Boolean(b.holds)),
    );
}

/** `later` are the files that have yet to choose. A file of many layers leaves them the slots that they suit better. */
function routeOne(file: Arrival, slots: Slot[], all: Slot[], later: Arrival[]): Route {
  const named = namedSlots(
    file,
    slots.filter((slot) => !later.some((other) => scoreOf(other, slot) > scoreOf(file, slot))),
  );
  if (named.some(({ holds }) => holds)) {
    const each = named.length > 1 ? named.map((slot) => [slot]) : [];
    return { kind: 'replaces', choices: [named, ...each] };
  }
  if (named.length > 0) return { kind: 'sure', slots: named };

  const ranked = bestFirst(file, slots);
  if (ranked.length === 0) return { kind: 'refused', reason: whyNot(file, all) };
  const [best] = ranked;
  const choices = ranked.map((slot) => [slot]);
  if (scoreOf(file, best) <= UNLIKELY) return { kind: 'unlikely', choices };
  if (best.holds) return { kind: 'replaces', choices };
  // Inputs of one kind, such as two frames, fill in their order.
  const isRival = (slot: Slot) =>
    scoreOf(file, slot) === scoreOf(file, best) &&
    (slot.role !== best.role || slot.spec.accepts !== best.spec.accepts);
  return ranked.some(isRival) ? { kind: 'unclear', choices } : { kind: 'sure', slots: [best] };
}

function whyNot(file: Arrival, slots: Slot[]): string {
  const { name, content } = file;
  const labels = (some: Slot[]) => some.map(({ spec }) => spec.label).join(' or ');
  const taken = bestFirst(file, slots);
  if (taken.length > 0) return `${name} was left out, since another of the files went to ${labels(taken)}`;
  const inputs = labels(slots.filter(({ role }) => role !== 'tool'));
  if (!inputs) return `${name} was not opened, since this program has no inputs`;
  if (content.fault) return `${name}: ${content.fault}`;
  if (content.array) return `${name} holds ${describeType(content.array)}, which does not suit ${inputs}`;
  if (content.format) return `${name} is a picture, which does not suit ${inputs}`;
  if (content.isText) return `${name} is text, which does not suit ${inputs}`;
  return `${name}: its format is not one that Texelscope reads. If it holds raw values, end its name in .bin`;
}

/** The optional files, such as a palette, that may belong to the main file which `chosen` holds now. */
export function companionsOf(chosen: Slot[], all: Slot[]): Slot[] {
  const replacesMain = chosen.some(({ spec, holds }) => holds && !spec.optional);
  return all.filter((slot) => replacesMain && slot.spec.optional && slot.holds && !chosen.includes(slot));
}

/** For a file that the user gave to one slot. Whether its values suit is for the lab to say. */
export function routeTo(file: Arrival, slot: Slot): Route {
  const isUnknown =
    file.content.format === undefined && slot.spec.accepts !== 'bytes' && fitOf(file, slot) === NEVER;
  return isUnknown ? { kind: 'refused', reason: whyNot(file, [slot]) } : { kind: 'sure', slots: [slot] };
}

/**
 * Beside other inputs, one that is only shown takes just a file that is named for it, such as colour.png, or a colour
 * picture that comes with other files of its size.
 */
function slotsOpenTo(file: Arrival, files: Arrival[], slots: Slot[], offered: number): Slot[] {
  const words = wordsOf(file.name);
  const isNamed = ({ name }: Slot) => [...wordsOf(name)].some((word) => words.has(word));
  const { picture } = file.content;
  const isSameFrame = ({ content: { picture: other } }: Arrival) =>
    other && !isColourful(other) && other.width === picture?.width && other.height === picture.height;
  const showsFrame = picture && isColourful(picture) && files.some(isSameFrame);
  return slots.filter((slot) => !slot.spec.onlyShown || offered === 1 || showsFrame || isNamed(slot));
}

/** A route for each file, in their order. The files that are surest of their place choose first. */
export function routeFiles(files: Arrival[], slots: Slot[]): Route[] {
  const routes = new Map<Arrival, Route>();
  // Of numbered frames, the lower is the earlier one.
  const waiting = files.toSorted((a, b) => a.name.localeCompare(b.name, 'en', { numeric: true }));
  const isEarlier = ({ name }: Slot) => Number(files.length > 1 && name.startsWith('prev'));
  let free = slots.toSorted((a, b) => isEarlier(b) - isEarlier(a));
  const open = (file: Arrival, some: Slot[]) => slotsOpenTo(file, files, some, slots.length);
  const claimOf = (file: Arrival) => Math.max(NEVER, ...open(file, free).map((slot) => scoreOf(file, slot)));
  while (waiting.length > 0) {
    const file = waiting.reduce((surest, other) => (claimOf(other) > claimOf(surest) ? other : surest));
    waiting.splice(waiting.indexOf(file), 1);
    const route = routeOne(file, open(file, free), open(file, slots), waiting);
    routes.set(file, route);
    const taken = route.kind === 'sure' ? route.slots : route.kind === 'replaces' ? route.choices[0] : [];
    free = free.filter((slot) => !taken.includes(slot));
  }
  return files.map((file) => routes.get(file)!);
}
