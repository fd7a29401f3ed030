import { describeId } from '../dispatches';
import { dynamicIndices } from '../references';
import type { Site, Target, Variable } from './sites';
import { partOffset, wordCount, type Value } from './values';

/** One call of a function. */
export interface Frame {
  fn: string;
  depth: number;
  /** The step that called it. The entry point has none. */
  call?: Step;
}

/** One run of a site. */
export interface Step {
  site: Site;
  frame: Frame;
  /** Where its record starts. */
  at: number;
  /** Stands for the calls and the turns of loops that it is in. Lanes of a group are at one point if they share site and context. */
  context: number;
  /** False if it goes on with the statement that the last step in its frame began. */
  startsStatement: boolean;
}

/** Memory that a step names, with pointers followed and indices filled in. */
export interface Location {
  /** Such as `tile[3].sum`. */
  name: string;
  variable: Variable;
  frame: Frame;
  /** In words, from the start of the variable. */
  offset: number;
}

/** What a step declares, stores or decides. A pointer has a location in place of a value. */
export interface Outcome {
  /** A branch and a return have none. */
  name?: string;
  variable?: Variable;
  value?: Value;
  location?: Location;
}

/** Gives equal numbers to equal paths through calls and loops, for all the lanes of a group. */
export class Contexts {
  private readonly numbers = new Map<string, number>();

  inside(outer: number, callOrLoop: string | number, turn = 0): number {
    const key = `${outer} ${callOrLoop} ${turn}`;
    if (!this.numbers.has(key)) this.numbers.set(key, this.numbers.size + 1);
    return this.numbers.get(key)!;
  }
}

interface OpenFrame {
  frame: Frame;
  context: number;
  inStatement: boolean;
  /** The loops that it is in, from the outermost inwards. */
  loops: { loop: number; turn: number; context: number }[];
}

/** What one invocation did, read from its slice of the records. */
export class Lane {
  readonly steps: Step[] = [];
  /** Its slice filled up before it ended. */
  readonly isCut: boolean;

  constructor(
    private readonly words: Uint32Array,
    sites: Site[],
    contexts: Contexts,
  ) {
    const stack: OpenFrame[] = [];
    let at = 0;
    do {
      const site = sites[words[at] - 1];
      // The last word holds whatever did not fit.
      if (!site || at + site.words >= words.length) break;
      if (site.kind === 'enter') {
        const call = this.steps.at(-1);
        const context = call ? contexts.inside(call.context, `call ${call.site.number}`) : 0;
        stack.push({
          frame: { fn: site.fn, depth: stack.length, call },
          context,
          inStatement: false,
          loops: [],
        });
      }
      const open = stack.at(-1)!;
      const context = enterLoops(open, site, contexts);
      this.steps.push({ site, frame: open.frame, at, context, startsStatement: !open.inStatement });
      open.inStatement = !site.endsStatement;
      if (site.kind === 'return') stack.pop();
      at += site.words;
    } while (stack.length > 0);
    this.isCut = stack.length > 0 || this.steps.length === 0;
  }

  outcomesOf(step: Step): Outcome[] {
    const { site, frame } = step;
    const indices = site.targets.flatMap(dynamicIndices).length + site.coordinates;
    let at = step.at + 1 + indices;
    const values = site.slots.map(({ type, variable, known }) => {
      const words = known ?? this.words.subarray(at, (at += wordCount(type)));
      return { name: variable?.name, variable, value: { type, words } };
    });
    if (site.kind === 'assign' || site.kind === 'atomic') {
      const location = this.locationOf(step, site.targets[0]);
      return [{ name: location.name, variable: location.variable, value: values[0].value, location }];
    }
    const setter = site.kind === 'enter' ? frame.call : site.kind === 'declare' ? step : undefined;
    const pointers = (setter?.site.targets ?? []).map((target) => ({
      name: target.pointer!.name,
      variable: target.pointer,
      location: this.locationOf(setter!, target),
    }));
    return [...values, ...pointers];
  }

  /** A variable as it stands before step `index`. A function's parameters count as set when it is entered. */
  read(variable: Variable, frame: Frame, index: number): Outcome | undefined {
    const isItsFrame = (other: Frame) => variable.scope !== 'local' || other === frame;
    const stores: Outcome[] = [];
    for (let earlier = this.steps[index].site.kind === 'enter' ? index : index - 1; earlier >= 0; earlier--) {
      const step = this.steps[earlier];
      const { kind, targets, slots } = step.site;
      if (kind === 'assign' && (targets[0].root === variable || targets[0].root.type.kind === 'ptr')) {
        const [store] = this.outcomesOf(step);
        if (store.variable !== variable || !isItsFrame(store.location!.frame)) continue;
        if (store.name === variable.name) return withStores(variable, store.value!, stores);
        stores.push(store);
      } else if (
        kind === 'enter' ||
        (kind === 'declare' && (slots[0]?.variable ?? targets[0]?.pointer) === variable)
      ) {
        const declared =
          isItsFrame(step.frame) && this.outcomesOf(step).find((outcome) => outcome.variable === variable);
        if (declared) return declared.value ? withStores(variable, declared.value, stores) : declared;
      }
    }
    return undefined;
  }

  private locationOf(step: Step, target: Target): Location {
    const { site, frame } = step;
    const before = site.targets.slice(0, site.targets.indexOf(target));
    let at = step.at + 1 + before.flatMap(dynamicIndices).length;
    const given = frame.call?.site.targets.find(({ pointer }) => pointer === target.root);
    const location = given
      ? this.locationOf(frame.call!, given)
      : { name: target.root.name, variable: target.root, frame, offset: 0 };
    for (const each of target.steps) {
      const { whole } = each;
      const index =
        'member' in each
          ? memberIndex(whole, each.member)
          : 'constant' in each
            ? each.constant
            : this.words[at++] | 0;
      location.name += 'member' in each ? `.${each.member}` : `[${index}]`;
      location.offset += partOffset(whole, index);
    }
    if (site.coordinates > 0)
      location.name += describeId(
        [...this.words.subarray(at, at + site.coordinates)].map((word) => word | 0),
      );
    return location;
  }
}

function memberIndex(whole: Variable['type'], member: string): number {
  return whole.kind === 'struct'
    ? whole.members.findIndex(({ name }) => name === member)
    : 'xyzwrgba'.indexOf(member[0]) % 4;
}

/** Brings a frame's list of loops up to date for a site, and gives the site's context. */
function enterLoops(open: OpenFrame, site: Site, contexts: Contexts): number {
  const { loops } = open;
  const left = loops.findIndex(({ loop }, depth) => loop !== site.loops[depth]);
  if (left >= 0) loops.length = left;
  const set = (depth: number, turn: number) => {
    const loop = site.loops[depth];
    loops[depth] = {
      loop,
      turn,
      context: contexts.inside(loops[depth - 1]?.context ?? open.context, loop, turn),
    };
  };
  while (loops.length < site.loops.length) set(loops.length, 0);
  if (site.startsTurn) set(loops.length - 1, loops.at(-1)!.turn + 1);
  return loops.at(-1)?.context ?? open.context;
}

/** A whole value, and then the stores to parts of it, which are listed from the last to the first. */
function withStores(variable: Variable, whole: Value, stores: Outcome[]): Outcome {
  const words = whole.words.slice();
  for (const { location, value } of stores.toReversed())
    if (location!.offset >= 0 && location!.offset + value!.words.length <= words.length)
      words.set(value!.words, location!.offset);
  return { name: variable.name, variable, value: { type: whole.type, words } };
}
