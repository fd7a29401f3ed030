import type { Document, InputRef, Side } from '../core/document';
import type { Lab } from '../core/lab';
import { alike } from '../core/memo';
import type { Params } from '../core/params';
import { referenceName } from '../core/reference/code';
import { inputSpecsOf } from '../core/resolve';
import { counted } from '../core/text';

// Finds what a change took from the user by comparing the documents, so that no action can forget to report it.

type Work = Omit<Document, 'view'>;

/**
 * How a change came about. When the document was `replaced`, a value that differs was lost. Otherwise the user set
 * it, and only what is gone was lost. `adjusted` is a drag or typing, which may turn code back into the built-in text.
 */
export type Change = 'replaced' | 'changed' | 'adjusted';

/** More settings or files than this are counted, and not named. */
const MOST_NAMED = 3;

const sidesOf = ({ a, b }: Work): Partial<Side>[] => (b ? [a, b] : [a]);
const shelvesOf = ({ shelf = {} }: Work) => Object.values(shelf);

function inputsOf(work: Work): [name: string, ref: InputRef][] {
  const groups = [...sidesOf(work), ...shelvesOf(work)].map(({ inputs }) => inputs);
  return [...groups, work.b?.expected, work.reference?.expected].flatMap((inputs) =>
    Object.entries(inputs ?? {}),
  );
}

function lostInputs(lab: Lab, before: Work, after: Work, change: Change): string[] {
  const kept = inputsOf(after);
  const specs = inputSpecsOf(lab, before.a);
  return inputsOf(before).flatMap(([name, ref]) => {
    if (ref.kind === 'file')
      return kept.some(([, other]) => other.kind === 'file' && other.hash === ref.hash) ? [] : ref.name;
    const retyped = change !== 'replaced' && after.a.inputs[name]?.kind === 'inline';
    if (
      ref.kind === 'blank' ||
      ref.kind === 'random' ||
      retyped ||
      kept.some(([, other]) => alike(other, ref))
    )
      return [];
    return `your ${(specs[name]?.label ?? name).toLowerCase()}`;
  });
}

function lostCode(lab: Lab, before: Work, after: Work, change: Change): string[] {
  if (change === 'adjusted') return [];
  const kept = sidesOf(after).flatMap(({ edits = {} }) => Object.values(edits));
  const lost = sidesOf(before).flatMap(({ edits = {}, imported = [] }) =>
    Object.keys(edits).filter(
      (path) => !imported.includes(path) && edits[path] !== lab.files[path] && !kept.includes(edits[path]),
    ),
  );
  return lost.map((path) => `your code in ${path.split('/').at(-1)}`);
}

function lostSettings(lab: Lab, before: Work, after: Work, change: Change): string[] {
  const ofPreset: Partial<Params> = lab.presets.find(({ id }) => id === before.preset)?.params ?? {};
  const kept = [...sidesOf(after), ...shelvesOf(after)].map(({ params = {} }) => params);
  const isLost = ([name, value]: [string, Params[string]]) =>
    !alike(value, ofPreset[name]) &&
    !kept.some((params) => alike(params[name], value)) &&
    (change === 'replaced' || !(name in after.a.params));
  const lost = Object.entries(before.a.params).filter(isLost);
  // To reset a control is to set it, and no side effect.
  const onlyResets =
    change !== 'replaced' &&
    alike(
      { ...before.a, params: { ...before.a.params, ...after.a.params } },
      { ...after.a, params: before.a.params },
    );
  if (onlyResets) return [];
  if (lost.length > MOST_NAMED) return [`${lost.length} of your settings`];
  return lost.map(([name]) => `your ${lab.params[name]?.label ?? name} setting`);
}

/** Its expected files are named among the inputs. */
function lostReference(lab: Lab, before: Work, after: Work, change: Change): string[] {
  const { reference } = before;
  const ofPreset = lab.presets.some((preset) => alike(preset.reference, reference));
  if (!reference || ofPreset) return [];
  const { code, entry, expected, tolerance } = reference;
  const kept = after.reference;
  const isKept = code ? alike(code, kept?.code) : expected ? kept : entry === kept?.entry;
  if (!isKept) return [`your reference (${referenceName(reference)})`];
  return change === 'replaced' && tolerance && !alike(tolerance, kept?.tolerance) ? ['your tolerance'] : [];
}

/** A sentence that names what `before` had of the user's and `after` lacks; nothing if there is no such thing. */
export function describeLoss(lab: Lab, before: Work, after: Work, change: Change): string | undefined {
  const files = [...new Set(lostCode(lab, before, after, change))];
  const setup = before.a.shader?.setup;
  const stillHeld = (pinned: Partial<Side>) =>
    sidesOf(after).some(({ params, edits }) => params === pinned.params && edits === pinned.edits);
  const lost = new Set([
    ...lostInputs(lab, before, after, change),
    ...(files.length > MOST_NAMED ? [`your code in ${counted(files.length, 'file')}`] : files),
    ...(change === 'replaced' && setup && setup !== after.a.shader?.setup ? ['your set-up'] : []),
    ...lostSettings(lab, before, after, change),
    ...lostReference(lab, before, after, change),
    ...(before.b?.pinned && !stillHeld(before.b) && !alike(before.b, after.b) ? ['the pinned side B'] : []),
  ]);
  if (lost.size === 0) return undefined;
  return `${change === 'replaced' ? 'Replaced' : 'Removed'} ${new Intl.ListFormat('en-GB').format(lost)}.`;
}
