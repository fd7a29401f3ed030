import { parseArrayDirective, type ArrayDirective } from '../../core/arrayDirective';
import { DIRECTIVES, FIRST_RULES, malformed, type DirectiveLine } from '../../core/directiveLines';
import { parseExpression, parseExpressions, type Expression } from '../../core/expression';
import { limits } from '../../core/limits';
import { own } from '../../core/records';
import { errorAt, type Place } from '../../core/problems';

// docs/programs.md describes the syntax.

export type Step = { place: Place } & (
  | { kind: 'let'; name: string; value: Expression }
  | ({ kind: 'buffer' } & ArrayDirective)
  | { kind: 'clear'; name: string }
  | { kind: 'keep'; name: string }
  | { kind: 'copy' | 'start' | 'swap'; from: string; to: string }
  | { kind: 'bind'; variable: string; field: string; level?: Expression }
  | { kind: 'pass'; name: string; groups: Expression[]; fold?: Expression }
  | { kind: 'indirect'; name: string; buffer: string; word: Expression }
  | Block
);

type Block = { body: Step[] } & (
  | { kind: 'if'; condition: Expression }
  | { kind: 'for'; index: string; count: Expression }
  | { kind: 'while'; flag: string; batch: number; max: number }
);

export interface Directives {
  steps: Step[];
  /** How often one invocation of edited code may enter each loop's body. */
  loopBudget: number;
  /** Those that are not nearest and clamped. */
  samplers: Map<string, GPUSamplerDescriptor>;
  /** The code came in a version 1 link, and must give what it gave then. */
  firstRules: boolean;
}

const DEFAULT_LOOP_BUDGET = 2 ** 16;
const DEFAULT_BATCH = 4;
const DEFAULT_MAX_ROUNDS = 16384;

const EDGES: Record<string, GPUAddressMode> = {
  clamp: 'clamp-to-edge',
  repeat: 'repeat',
  mirror: 'mirror-repeat',
};

const SAMPLER =
  /^sampler (\p{IDC}+) ?: ?(nearest|linear)(?: (clamp|repeat|mirror))?(?: ((?:less|greater)(?:-equal)?|(?:not-)?equal))?$/u;

export function parseDirectives(lines: DirectiveLine[]): Directives {
  const directives: Directives = {
    steps: [],
    loopBudget: DEFAULT_LOOP_BUDGET,
    samplers: new Map(),
    firstRules: false,
  };
  const open: (Block & { place: Place })[] = [];
  const spareLet = lines.filter(({ keyword }) => keyword === 'let').at(limits.declarations);
  if (spareLet) throw errorAt(spareLet.place, `There can be ${limits.declarations} "let" lines`);
  for (const { words, keyword, place } of lines) {
    const body = open.at(-1)?.body ?? directives.steps;
    const budget = Number(/^budget (\d+)$/.exec(words)?.[1]);
    const sampler = SAMPLER.exec(words);
    if (own(DIRECTIVES, keyword)?.declares) continue;
    if (words === 'end' && open.pop()) continue;
    if (budget <= limits.loopBudget) {
      directives.loopBudget = budget;
    } else if (words === FIRST_RULES) {
      directives.firstRules = true;
    } else if (sampler) {
      const [filter, edge] = [sampler[2] as GPUFilterMode, EDGES[sampler[3] ?? 'clamp']];
      directives.samplers.set(sampler[1], {
        magFilter: filter,
        minFilter: filter,
        mipmapFilter: filter,
        addressModeU: edge,
        addressModeV: edge,
        addressModeW: edge,
        compare: sampler[4] as GPUCompareFunction | undefined,
      });
    } else if (/^(if|for|while) /.test(words)) {
      checkDepth(open.length + 1, place);
      open.push({ ...parseBlock(words, place), place });
      body.push(open.at(-1)!);
    } else {
      // Clauses at the end of a line wrap it, the last one outermost.
      const [statement, ...clauses] = words.split(/ (?=(?:if|for|while) )/);
      const wrap = (step: Step, clause: string): Step => ({
        ...parseBlock(clause, place),
        body: [step],
        place,
      });
      checkDepth(open.length + clauses.length, place);
      body.push(clauses.reduce(wrap, parseStatement(statement, place)));
    }
  }
  if (open.length > 0) throw errorAt(open[0].place, `This "${open[0].kind}" has no "//! end"`);
  return directives;
}

function checkDepth(depth: number, place: Place): void {
  if (depth > limits.directiveDepth)
    throw errorAt(place, `Blocks nest at most ${limits.directiveDepth} deep`);
}

/** The steps with those inside blocks. */
export function allSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => ('body' in step ? [step, ...allSteps(step.body)] : [step]));
}

/** The names that `let` lines and loops give a value. */
export function scheduledNames(steps: Step[]): Set<string> {
  return new Set(
    allSteps(steps).flatMap((step) => {
      if (step.kind === 'let') return step.name;
      return step.kind === 'for' ? step.index : step.kind === 'while' ? 'round' : [];
    }),
  );
}

function parseStatement(text: string, place: Place): Step {
  let match;
  if ((match = /^let ([^\s=]+) ?= ?(.+)$/u.exec(text))) {
    return { kind: 'let', place, name: match[1], value: parseExpression(match[2], place) };
  }
  const buffer = text.startsWith('buffer ') && parseArrayDirective(text, place);
  if (buffer) return { kind: 'buffer', ...buffer };
  if ((match = /^keep (\p{IDC}+)$/u.exec(text))) return { kind: 'keep', place, name: match[1] };
  if ((match = /^clear (\p{IDC}+)$/u.exec(text))) return { kind: 'clear', place, name: match[1] };
  if ((match = /^copy (\p{IDC}+) to (\p{IDC}+)$/u.exec(text)))
    return { kind: 'copy', place, from: match[1], to: match[2] };
  if ((match = /^start (\p{IDC}+) from (\p{IDC}+)$/u.exec(text)))
    return { kind: 'start', place, from: match[2], to: match[1] };
  if ((match = /^swap (\p{IDC}+) with (\p{IDC}+)$/u.exec(text)))
    return { kind: 'swap', place, from: match[1], to: match[2] };
  if ((match = /^bind (\p{IDC}+) to (\p{IDC}+)(?: level (.+))?$/u.exec(text))) {
    const level = match[3] ? parseExpression(match[3], place) : undefined;
    return { kind: 'bind', place, variable: match[1], field: match[2], level };
  }
  if ((match = /^pass (\p{IDC}+) ?: ?indirect (\p{IDC}+)(?:\[(.+)\])?$/u.exec(text))) {
    return {
      kind: 'indirect',
      place,
      name: match[1],
      buffer: match[2],
      word: parseExpression(match[3] ?? '0', place),
    };
  }
  if ((match = /^pass (\p{IDC}+) ?: ?(.+?)(?: fold (.+))?$/u.exec(text))) {
    const groups = parseExpressions(match[2], place);
    const fold = match[3] ? parseExpression(match[3], place) : undefined;
    if (groups.length <= (fold ? 1 : 3)) return { kind: 'pass', place, name: match[1], groups, fold };
  }
  throw malformed(text, place);
}

function parseBlock(text: string, place: Place): Block {
  let match;
  if ((match = /^if (.+)$/.exec(text)))
    return { kind: 'if', body: [], condition: parseExpression(match[1], place) };
  if ((match = /^for (\p{IDC}+) ?< ?(.+)$/u.exec(text))) {
    return { kind: 'for', body: [], index: match[1], count: parseExpression(match[2], place) };
  }
  if ((match = /^while (\p{IDC}+)(?: batch ([1-9]\d*))?(?: max ([1-9]\d*))?$/u.exec(text))) {
    const [, flag, batch = DEFAULT_BATCH, max = DEFAULT_MAX_ROUNDS] = match;
    return { kind: 'while', body: [], flag, batch: Number(batch), max: Number(max) };
  }
  throw malformed(text, place);
}
