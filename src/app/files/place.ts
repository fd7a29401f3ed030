import type { FileRef, Side } from '../../core/document';
import type { InputSpec } from '../../core/inputs';
import type { Lab } from '../../core/lab';
import { inputSpecsOf } from '../../core/resolve';
import type { Content } from '../../formats/content';
import { guessRawLayout } from '../../formats/guess';
import { inFrameWindow } from '../../formats/renderSize';
import type { Size } from '../../formats/picture';
import { homes, labTitles, type Home } from '../../labs';
import { pictureTool } from '../../viewer/pictureTool';
import { currentLab } from '../labs';
import { proposalFor } from './frameSize';
import { withFile } from './importer';
import { pageLoader } from './loader';
import { ask, type Answer } from './questions';
import { companionsOf, routeFiles, routeTo, type Arrival, type Slot } from './route';

/** A file that the user has just given, and that the page now holds. */
export interface Taken {
  file: File;
  ref: FileRef;
}

export interface Placement {
  /** By input, with the channels and the layout that it reads. */
  refs: Record<string, FileRef>;
  /** Why some of the files were left out. */
  refusals: string[];
  /** Inputs whose files belonged to one that is replaced, and which the user chose to remove with it. */
  removed: string[];
  /** The picture for the lab's tool. */
  forTool?: File;
  /** The files are for this other lab. */
  home?: Home;
}

const BYTES = { dtype: 'u8', accepts: 'bytes' } as const;

function slotsOf(lab: Lab, side: Side, taken: Taken[]): Slot[] {
  const slot = (name: string, spec: InputSpec, role?: Slot['role']): Slot => {
    const ref = side.inputs[name];
    // Opening the same file again replaces nothing.
    const isAnother = ref?.kind === 'file' && !taken.some((each) => each.ref.hash === ref.hash);
    return { name, spec, role, holds: isAnother ? ref.name : undefined };
  };
  const [{ bundle }, tool] = [lab, lab.id === currentLab().id ? pictureTool() : undefined];
  return [
    ...(bundle ? [slot(bundle.name, { ...BYTES, label: bundle.label }, 'bundle')] : []),
    ...(tool ? [slot('', { ...BYTES, label: tool.label }, 'tool')] : []),
    ...Object.entries(inputSpecsOf(lab, side)).map(([name, spec]) => slot(name, spec)),
  ];
}

/** A shader of the user's own can read any file, so files stay with it. */
function otherHomesOf(lab: Lab, input?: string): Home[] {
  return input === undefined && !lab.declaredInCode ? homes.filter((home) => home.lab !== lab.id) : [];
}

function answerFor(home: Home): Answer<Home> {
  return { value: home, label: `Open in ${labTitles[home.lab]}`, detail: `As ${home.role}` };
}

/** For files that the present lab refuses, for the `reason` given. They move together, as a dump and its palette must. */
async function offerHome(files: Arrival[], reason: string, others: Home[]): Promise<Home | undefined> {
  const areUnknown = files.every(({ content }) => !content.format && !content.isText);
  const home = others.find(({ takesUnknown }) => takesUnknown && areUnknown);
  const names = new Intl.ListFormat('en-GB').format(files.map(({ name }) => name));
  return home && ask({ title: `Where should ${names} go?`, text: `${reason}.`, answers: [answerFor(home)] });
}

/** Finds each file's input, or takes `input` for it, and asks where that is unclear or replaces a file of the user's. */
export async function placeFiles(lab: Lab, side: Side, taken: Taken[], input?: string): Promise<Placement> {
  const placement: Placement = { refs: {}, refusals: [], removed: [] };
  const others = taken.length > 0 ? otherHomesOf(lab, input) : [];
  const home = others.find(({ fileName }) => taken.every(({ ref }) => fileName.test(ref.name)));
  if (home?.isOnly) return { ...placement, home };

  const slots = slotsOf(lab, side, taken);
  const asPicture = input === undefined && slots.some(({ spec }) => spec.accepts !== 'bytes');
  const arrivals: Arrival[] = [];
  for (const { ref } of taken) {
    const content = await withFile(ref, (api, file, progress) => api.content(file, asPicture, progress));
    arrivals.push({ name: ref.name, content });
  }
  const named = slots.find(({ name }) => name === input);
  const routes =
    named && arrivals.length === 1
      ? [routeTo(arrivals[0], named)]
      : routeFiles(arrivals, named ? [named] : slots);

  const placed: { slot: Slot; each: Taken; content: Content }[] = [];
  for (const [at, route] of routes.entries()) {
    const each = taken[at];
    if (route.kind === 'refused') {
      if (placement.refusals.length === 0) placement.home = await offerHome(arrivals, route.reason, others);
      if (placement.home) return placement;
      placement.refusals.push(route.reason);
      continue;
    }
    const { content } = arrivals[at];
    const put = (chosen: Slot[]) => placed.push(...chosen.map((slot) => ({ slot, each, content })));
    if (route.kind === 'sure') {
      put(route.slots);
      continue;
    }
    const choices = route.choices.filter((choice) => !placed.some(({ slot }) => choice.includes(slot)));
    if (choices.length === 0) continue;
    // A file that cannot be read is refused before any question.
    const [[likeliest]] = choices;
    if (likeliest.role === 'bundle') await pageLoader.bundleFile(each.ref, lab);
    else await refFor(lab, side, likeliest, each, content);
    const companions = taken.length === 1 && route.kind === 'replaces' ? companionsOf(choices[0], slots) : [];
    const answer = await askWhere(each.ref, route.kind, choices, companions, home);
    if ('lab' in answer) return { ...placement, home: answer };
    put(answer.slots);
    placement.removed.push(...(answer.removed ?? []).map(({ name }) => name));
  }

  // Raw files come last, since they take their size from the others.
  placed.sort((a, b) => Number(!a.content.format) - Number(!b.content.format));
  for (const { slot, each, content } of placed) {
    if (slot.role === 'tool') placement.forTool = each.file;
    else
      placement.refs[slot.name] = await refFor(
        lab,
        { ...side, inputs: { ...side.inputs, ...placement.refs } },
        slot,
        each,
        content,
      );
  }
  return placement;
}

interface Choice {
  slots: Slot[];
  removed?: Slot[];
}

async function askWhere(
  ref: FileRef,
  why: 'replaces' | 'unclear' | 'unlikely',
  choices: Slot[][],
  companions: Slot[],
  home?: Home,
): Promise<Choice | Home> {
  const labels = (slots: Slot[], word: string) => slots.map(({ spec }) => spec.label).join(` ${word} `);
  const held = (slots: Slot[]) => [...new Set(slots.flatMap(({ holds }) => holds ?? []))].join(' and ');
  const text = {
    replaces: `It suits ${labels(choices[0], 'and')}, but would replace ${held(choices[0])}.`,
    unclear: 'Neither its name nor its values say which of these it is for.',
    unlikely: `It does not look like a file for ${labels(choices.flat(), 'or')}.`,
  }[why];
  const answers: Answer<Choice | Home>[] = choices.map((slots) => ({
    value: { slots },
    label: slots[0].role === 'tool' ? slots[0].spec.label : `Use as ${labels(slots, 'and')}`,
    detail: held(slots) ? `Replaces ${held(slots)}` : undefined,
  }));
  if (companions.length > 0) {
    const [plain, [slots]] = [answers[0], choices];
    answers.splice(
      0,
      1,
      {
        ...plain,
        value: { slots, removed: companions },
        detail: `${plain.detail}, and removes ${held(companions)}`,
      },
      { ...plain, label: `${plain.label}, and keep ${labels(companions, 'and')}` },
    );
  }
  if (home) answers.splice(why === 'replaces' ? answers.length : 0, 0, answerFor(home));
  return (await ask({ title: `Where should ${ref.name} go?`, text, answers })) ?? { slots: [] };
}

/** The sizes that a raw file may have: one in its name, such as 1920x1080, and those of the other inputs' files. */
async function likelySizes(lab: Lab, side: Side, { name }: Slot, fileName: string): Promise<Size[]> {
  const [, width, height] = /(\d+)[x×](\d+)/i.exec(fileName) ?? [];
  const sizes: Size[] = width ? [[Number(width), Number(height)]] : [];
  for (const [other, spec] of Object.entries(inputSpecsOf(lab, side))) {
    const ref = side.inputs[other];
    if (other === name || ref?.kind !== 'file') continue;
    const proposal = await proposalFor(ref, spec, ref.settings).catch(() => undefined);
    if (proposal?.picture) sizes.push([proposal.picture.width, proposal.picture.height]);
  }
  return sizes;
}

async function refFor(
  lab: Lab,
  side: Side,
  slot: Slot,
  { file, ref }: Taken,
  content: Content,
): Promise<FileRef> {
  const { spec } = slot;
  if (spec.accepts === 'bytes') return ref;
  const raw = content.format
    ? undefined
    : guessRawLayout(file.size, spec, await likelySizes(lab, side, slot, ref.name));
  return {
    ...ref,
    settings: inFrameWindow(inputSpecsOf(lab, side), await proposalFor(ref, spec, raw ? { raw } : {})),
  };
}
