import { unravel, type Field, type FieldType } from '../../../core/field';
import { bitsToFloat } from '../../../core/float';
import { halfToNumber } from '../../../core/half';
import type { Place } from '../../../core/problems';
import type { Language } from '../../../core/shader';
import { counted } from '../../../core/text';
import { describeId, idOfNumber, type Grid, type Invocation } from '../dispatches';
import { pathAt } from '../shapes';
import { changes, isAtomic, type AccessKind, type Space } from './accesses';
import { TEXEL_BYTES, texelSides } from './addresses';
import { judgeAtomics } from './atomics';
import type { Race } from './races';
import type { Fault } from './records';
import type { Check, Instrumented, Site, Variable } from './rewrite';

/** A line that has a part in a finding. */
export interface Witness {
  place: Place;
  /** The invocation that was seen there, and what it does, such as "writes" to "tile[3]". */
  invocation?: Invocation;
  verb?: string;
  /** How often it had been there before. */
  turn?: number;
  address?: string;
}

export interface Finding {
  kind: 'race' | 'bounds' | 'nan' | 'unwritten';
  message: string;
  /** How to mend it, if that is known. */
  advice?: string;
  /** A race has two, even on one line. The other kinds have one. */
  witnesses: Witness[];
  pass?: string;
  /** Of a race: the memory, such as `tile[3]`, and the barrier that would order the two accesses, if one can. */
  address?: string;
  barrier?: string;
  /** Of an output with holes: its first two sides, with 1 where an element was left alone. */
  holes?: { output: string; count: number; mask: Field };
}

/** What a run's numbers stand for. */
export interface Context extends Instrumented {
  grids: Grid[];
  /** The language that the user wrote. */
  language: Language;
  passOf: (dispatch: number) => string;
  fieldOf: (dispatch: number, variable: string) => FieldType;
}

const VERBS: Record<AccessKind, string> = {
  read: 'reads',
  write: 'writes',
  load: 'loads',
  store: 'stores to',
  update: 'updates',
  exchange: 'exchanges',
};

/** Names memory as the program would: `tile[3].sum`, or for a texture `picture(4, 2)`. */
export function describeAddress(
  { name, space, shape }: Variable,
  offset: number,
  bytes: number,
  field: () => FieldType,
): string {
  if (space !== 'texture') return name + (pathAt(shape, offset, bytes) ?? '');
  return name + describeId(unravel(offset / TEXEL_BYTES, texelSides(field())).toReversed());
}

/** The barrier that orders a space, by its name in the user's language. */
function barrierFor(space: Space, language: Language): string {
  const isLocal = space === 'workgroup';
  if (language === 'wgsl') return `${space}Barrier`;
  if (language === 'hlsl' || language === 'slang')
    return `${isLocal ? 'Group' : 'Device'}MemoryBarrierWithGroupSync`;
  return isLocal ? 'barrier' : `memoryBarrier${space === 'storage' ? 'Buffer' : 'Image'}(); barrier`;
}

function invocationOf({ grids }: Context, dispatch: number, number: number): Invocation {
  return { dispatch, id: idOfNumber(grids[dispatch], number) };
}

function judge({ variable, accesses }: Race, { sites, variables }: Context): ReturnType<typeof judgeAtomics> {
  const [first, second] = accesses.map(({ site }) => sites[site].atomic);
  return first && second ? judgeAtomics(first, second, variables[variable - 1].space) : 'race';
}

/** A sentence for each variable whose atomics meet in a way that may or may not be meant. */
export function describeUnjudged(races: Race[], context: Context): string[] {
  const unjudged = races.filter((race) => judge(race, context) === 'unknown');
  return [...new Map(unjudged.toReversed().map((race) => [race.variable, race])).values()].map(
    ({ variable, accesses }) => {
      const [first, second] = accesses
        .map(({ site }) => context.sites[site])
        .map(({ atomic, fn, place }) => `${atomic!.builtIn} (${fn}, line ${place.line})`);
      return `Whether the order of atomics on ${context.variables[variable - 1].name} matters: ${first} and ${second} meet in any order. That is no data race, but the program must be right whichever comes first`;
    },
  );
}

/** One finding for each pair of lines. If they race across groups too, no barrier will do, so that is what is said. */
export function describeRaces(races: Race[], context: Context): Finding[] {
  const byLines = new Map<string, Race>();
  for (const race of races.filter((each) => judge(each, context) === 'race')) {
    const lines = race.accesses
      .map(({ site }) => context.sites[site].place)
      .map(({ file, line }) => `${file}:${line}`);
    const key = [race.variable, ...lines.sort()].join();
    const known = byLines.get(key);
    if (!known || (race.acrossGroups && !known.acrossGroups)) byLines.set(key, race);
  }
  return [...byLines.values()].map((race) => describeRace(race, context));
}

function describeRace(race: Race, context: Context): Finding {
  const { dispatch, variable, acrossGroups, accesses } = race;
  const racy = context.variables[variable - 1];
  const { name, space } = racy;
  const sites = accesses.map(({ site }) => context.sites[site]);
  const addresses = accesses.map(({ offset }, index) =>
    describeAddress(racy, offset, sites[index].bytes, () => context.fieldOf(dispatch, name)),
  );
  const witnesses = accesses.map(({ invocation, turn }, index) => ({
    turn,
    place: sites[index].place,
    invocation: invocationOf(context, dispatch, invocation),
    verb: VERBS[sites[index].kind],
    address: addresses[index],
  }));
  const [first, second] = witnesses.map(
    ({ place, invocation, verb, address }) =>
      `invocation ${describeId(invocation.id)} ${verb} ${address} at line ${place.line}`,
  );
  const barrier =
    acrossGroups || accesses[0].site === accesses[1].site ? undefined : barrierFor(space, context.language);
  const pass = context.passOf(dispatch);
  return {
    kind: 'race',
    message: `Data race in ${pass}: ${first}, and ${second}, ${acrossGroups ? 'in different workgroups' : `with no ${barrierFor(space, context.language)}() between them`}`,
    advice: adviceFor(sites, space, race, context),
    witnesses,
    pass,
    address: addresses[sites[0].bytes <= sites[1].bytes ? 0 : 1],
    barrier,
  };
}

function adviceFor(
  [first, second]: Site[],
  space: Space,
  { acrossGroups, acrossRounds }: Race,
  { barriers: used, language }: Context,
): string {
  const [from, to] = [first.place.line, second.place.line];
  const barrier = barrierFor(space, language);
  const notes = [];
  if (first === second) notes.push('Give each invocation an element of its own, or use an atomic.');
  else if (acrossGroups && isAtomic(first))
    notes.push(`No barrier reaches across workgroups. Run line ${from} and line ${to} in separate passes.`);
  else if (acrossGroups)
    notes.push(
      changes(first) && changes(second)
        ? 'No barrier reaches across workgroups. Let only one of them write it, or use an atomic.'
        : 'No barrier reaches across workgroups. Read it in a later pass, or write to a second buffer.',
    );
  else {
    const runsAgain = from === to && acrossRounds;
    if (runsAgain) notes.push(`Add ${barrier}() after line ${from}, before that line runs again.`);
    else if (from === to)
      notes.push(`Split line ${from} in two, and put ${barrier}() between the read and the write.`);
    else
      notes.push(
        `Add ${barrier}() after line ${from} and before line ${to}${to < from && first.fn === second.fn ? ' runs next' : ''}.`,
      );
    if (first.branches.some((branch) => second.branches.includes(branch)))
      notes.push(
        `Every invocation must reach it, so if some skip this branch, put it ${runsAgain || to < from ? 'after the branch' : 'between two ifs'}.`,
      );
    const others = [...used].filter((name) => !name.startsWith(space));
    if (language === 'wgsl' && others.length > 0 && !used.has(barrier))
      notes.push(`${others[0]}() does not order ${space} memory.`);
  }
  if (isAtomic(first)) notes.push('Each access is atomic, but the result depends on which comes first.');
  if ([first, second].some((site) => site.partial && changes(site)))
    notes.push('Writing one component of a vector may rewrite the whole vector; use an array or a struct.');
  return notes.join(' ');
}

/** A NaN spreads, so only the first that is stored in each variable is named. */
export function describeFaults(faults: Fault[], context: Context): Finding[] {
  const spoilt = new Set<string>();
  return faults.flatMap(({ site, count, dispatch, invocation: number, details }) => {
    const check = context.checks[site];
    if (check.storedIn) {
      if (spoilt.has(check.storedIn)) return [];
      spoilt.add(check.storedIn);
    }
    const [invocation, pass] = [invocationOf(context, dispatch, number), context.passOf(dispatch)];
    return {
      kind: check.kind === 'float' ? 'nan' : 'bounds',
      message: `${describeCheck(check, details, context)}, in invocation ${describeId(invocation.id)} of ${pass}; ${counted(count, 'time')} in all`,
      witnesses: [{ place: check.place, invocation }],
      pass,
    };
  });
}

function describeCheck(
  { kind, subject, signed }: Check,
  [a, b, c, d]: number[],
  { variables }: Context,
): string {
  const index = (bits: number) => (signed ? bits | 0 : bits);
  switch (kind) {
    case 'index':
      return `Index ${index(a)} is out of bounds: ${subject} has ${counted(b, 'element')}`;
    case 'z':
      return `Slice ${index(a)} is out of bounds: ${subject} has ${counted(b, 'slice')}`;
    case 'layer':
    case 'level':
      return `The ${kind} ${a | 0} is out of bounds: ${subject} has ${counted(b, kind)}`;
    case 'texel':
      return `Texel (${index(a)}, ${index(b)}) is out of bounds: ${subject} is ${c} × ${d}`;
    case 'end': {
      const { name, shape } = variables[c - 1];
      return `${name}${pathAt(shape, a) ?? ''} is out of bounds: it starts at byte ${a}, and the data of ${name} has ${counted(b, 'byte')}`;
    }
    case 'float':
      return `${b === 16 ? halfToNumber(a >>> 16) : bitsToFloat(a)} is stored in ${subject}`;
  }
}
