import type { FileRef, ImportSettings } from '../core/document';
import { blaming, InputError } from '../core/errors';
import type { InputSpec } from '../core/inputs';
import type { Lab } from '../core/lab';
import { omit } from '../core/records';
import { flippedLike, openConventions, reversedParamOf, withNearIsOne } from '../formats/convention';
import { engineOf, presetNamed, withoutMeaning, withPreset, type ImportPreset } from '../formats/presets';
import { previewImport } from '../formats/preview';
import type { Proposal } from '../formats/propose';
import { isPartOfFrame } from '../formats/renderSize';
import { warn } from './terminal';

// The command line cannot ask what a file's values mean, so it refuses, and lists the answers.

/** A file that `--in` gave. */
export interface InputFile {
  name: string;
  spec: InputSpec;
  bytes: Uint8Array;
  ref: FileRef;
  /** What messages call it. */
  title: string;
  /** What `--import` said of it. */
  given?: ImportSettings;
  proposal: Proposal;
  /** The link has this file, and says what its values mean. */
  linked: boolean;
}

/** `engine` is what `--import` gave for all files, and `nearIsOne` the lab's Reversed Z, if it is set. */
interface Said {
  engine?: string;
  nearIsOne?: boolean;
}

/** Completes each file's settings with its convention. */
export async function settleConventions(
  lab: Lab,
  files: InputFile[],
  { engine, nearIsOne }: Said,
): Promise<void> {
  const chosen = files
    .filter(({ spec }) => isPartOfFrame(spec))
    .map(({ given, ref }) => given?.preset ?? ref.settings.preset);
  const partner = engine ?? chosen.find((name) => name !== undefined && engineOf(name));
  const refusals = [];
  for (const file of files.filter(({ linked }) => !linked)) {
    const { name, spec, ref, given, proposal } = file;
    const kind = spec.accepts;
    if (given?.preset !== undefined) {
      const preset = await blaming(`--import ${name}`, () => presetNamed(kind, given.preset!));
      ref.settings = { ...namedSettings(file, preset), ...omit(given, 'preset') };
    } else if (given && saysMeaning(given)) {
      checkTyped(file);
      noteUnusedProof(file);
    } else if (proposal.evidence) {
      const all = openConventions(lab, kind, proposal.evidence, { partner, nearIsOne });
      const open = narrowed(all, file, engine);
      if (open.length === 1) ref.settings = flippedLike(kind, settingsFor(file, open[0]), partner);
      if (open.length > 1) refusals.push(await listCandidates(file, open));
    }
    const reversed = given?.linearDepth?.reversed;
    if (reversed !== undefined && nearIsOne !== undefined && reversed !== nearIsOne)
      throw new InputError(
        `--import ${name} has "reversed": ${reversed}, but ${reversedParamOf(lab)} is ${nearIsOne}; they must agree`,
      );
  }
  if (refusals.length > 0) throw new InputError(refusals.join('. '));
}

function settingsFor({ ref, proposal, given }: InputFile, preset: ImportPreset): ImportSettings {
  return withPreset(ref.settings, preset, given?.typed ? undefined : proposal.picture?.typeless);
}

/** An engine also saves distances, and its name cannot make device depth of those. */
function namedSettings(file: InputFile, preset: ImportPreset): ImportSettings {
  const [likeliest] = file.proposal.evidence?.candidates ?? [];
  if (!preset.engine || !preset.nearIsOne || likeliest !== 'distance') return settingsFor(file, preset);
  return { ...withNearIsOne(settingsFor(file, presetNamed('depth', likeliest)), true), ...preset.start };
}

/** JSON that gives no numbers leaves the values as stored, which may not be what its writer meant. */
function noteUnusedProof({ name, title, given = {}, proposal }: InputFile): void {
  const candidates = proposal.evidence?.candidates ?? [];
  if (given.scale || given.linearDepth || candidates.length === 0 || candidates.some(keepsValues)) return;
  warn(
    `${title} looks like ${candidates.join(' or ')}. To start from that, add "preset" to --import ${name}`,
  );
}

const keepsValues = (id: string) => id === 'uv' || id === 'device';

/** JSON takes the place of a convention, unless all that it does is choose a part, channels or a layout. */
function saysMeaning(given: ImportSettings): boolean {
  const choices = Object.keys(withoutMeaning(given)).length;
  return choices === 0 || choices < Object.keys(given).length;
}

/** An engine's name is taken at its word. With JSON that only chooses values, they may stay as they are stored. */
function narrowed(open: ImportPreset[], { given, proposal }: InputFile, engine?: string): ImportPreset[] {
  const mayStay = given && (given.typed ?? !proposal.picture?.typeless);
  const settled = open.find(({ id }) => id === engine || (mayStay && keepsValues(id)));
  return settled ? [settled] : open;
}

function checkTyped({ name, title, given, proposal }: InputFile): void {
  const types = proposal.picture?.typeless;
  if (given?.typed === undefined && types?.includes('float') && types.includes('unorm'))
    throw new InputError(
      `${title} is typeless. Add "typed" to --import ${name}, as one of ${types.join(', ')}`,
    );
}

/** Prints a line for each candidate, and gives the refusal. */
async function listCandidates(file: InputFile, open: ImportPreset[]): Promise<string> {
  const { name, spec, bytes, title } = file;
  const flags = open.map(({ id }) => `--import ${name}=${id}`);
  const column = Math.max(...flags.map(({ length }) => length));
  for (const [at, preset] of open.entries()) {
    const { summary } = await previewImport(bytes, spec, settingsFor(file, preset));
    const words = [preset.label, preset.holds, summary].filter(Boolean);
    warn(`  ${flags[at].padEnd(column)}  ${words.join('. ')}`);
  }
  const others = open.slice(1).map(({ id }) => id);
  return `${title} does not say what its values mean. Add ${flags[0]}, or ${others.join(', or ')}`;
}
