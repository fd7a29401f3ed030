import { dtypes, type Dtype } from '../../core/field';
import { limits } from '../../core/limits';
import { errorAt, type Place } from '../problems';
import { parseExpression, parseExpressions, type Expression } from './expression';

// docs/programs.md describes the syntax.

export type Step = { place: Place } & (
  | { kind: 'let'; name: string; value: Expression }
  | { kind: 'buffer'; name: string; dtype: Dtype; shape: Expression[] }
  | { kind: 'clear'; name: string }
  | { kind: 'copy'; from: string; to: string }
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
}

const DEFAULT_LOOP_BUDGET = 2 ** 16;
const DEFAULT_BATCH = 4;
const DEFAULT_MAX_ROUNDS = 16384;

const FORMS: Record<string, string> = {
  let: 'let NAME = EXPRESSION',
  buffer: `buffer NAME: TYPE[SIZE, …], where TYPE is one of ${Object.keys(dtypes).join(', ')}`,
  clear: 'clear BUFFER',
  copy: 'copy BUFFER to BUFFER',
  pass: 'pass ENTRY: X[, Y[, Z]], or pass ENTRY: indirect BUFFER[WORD]',
  if: 'if EXPRESSION',
  for: 'for NAME < COUNT',
  while: 'while BUFFER [batch N] [max N]',
  budget: `budget N, with N up to ${limits.loopBudget}`,
  end: 'end, after an if, for or while',
};

export function parseDirectives(file: string, text: string): Directives {
  const directives: Directives = { steps: [], loopBudget: DEFAULT_LOOP_BUDGET };
  const open: (Block & { place: Place })[] = [];
  for (const [index, line] of text.split('\n').entries()) {
    if (!line.trimStart().startsWith('//!')) continue;
    const place = { file, line: index + 1, column: line.indexOf('//!') + 1, length: line.trim().length };
    const words = line.trim().slice(3).split('//')[0].trim().replace(/\s+/g, ' ');
    const body = open.at(-1)?.body ?? directives.steps;
    const budget = Number(/^budget (\d+)$/.exec(words)?.[1]);
    if (words === '') continue;
    if (words === 'end' && open.pop()) continue;
    if (budget <= limits.loopBudget) {
      directives.loopBudget = budget;
    } else if (/^(if|for|while) /.test(words)) {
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
      body.push(clauses.reduce(wrap, parseStatement(statement, place)));
    }
  }
  if (open.length > 0) throw errorAt(open[0].place, `This "${open[0].kind}" has no "//! end"`);
  return directives;
}

/** The steps with those inside blocks. */
export function allSteps(steps: Step[]): Step[] {
  return steps.flatMap((step) => ('body' in step ? [step, ...allSteps(step.body)] : [step]));
}

function parseStatement(text: string, place: Place): Step {
  let match;
  if ((match = /^let (\w+) ?= ?(.+)$/.exec(text))) {
    return { kind: 'let', place, name: match[1], value: parseExpression(match[2], place) };
  }
  if ((match = /^buffer (\w+) ?: ?(\w+) ?\[(.+)\]$/.exec(text)) && Object.hasOwn(dtypes, match[2])) {
    return {
      kind: 'buffer',
      place,
      name: match[1],
      dtype: match[2] as Dtype,
      shape: parseExpressions(match[3], place),
    };
  }
  if ((match = /^clear (\w+)$/.exec(text))) return { kind: 'clear', place, name: match[1] };
  if ((match = /^copy (\w+) to (\w+)$/.exec(text)))
    return { kind: 'copy', place, from: match[1], to: match[2] };
  if ((match = /^pass (\w+) ?: ?indirect (\w+)(?:\[(.+)\])?$/.exec(text))) {
    return {
      kind: 'indirect',
      place,
      name: match[1],
      buffer: match[2],
      word: parseExpression(match[3] ?? '0', place),
    };
  }
  if ((match = /^pass (\w+) ?: ?(.+?)(?: fold (.+))?$/.exec(text))) {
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
  if ((match = /^for (\w+) ?< ?(.+)$/.exec(text))) {
    return { kind: 'for', body: [], index: match[1], count: parseExpression(match[2], place) };
  }
  if ((match = /^while (\w+)(?: batch ([1-9]\d*))?(?: max ([1-9]\d*))?$/.exec(text))) {
    const [, flag, batch = DEFAULT_BATCH, max = DEFAULT_MAX_ROUNDS] = match;
    return { kind: 'while', body: [], flag, batch: Number(batch), max: Number(max) };
  }
  throw malformed(text, place);
}

function malformed(text: string, place: Place): Error {
  const [keyword] = text.split(' ');
  return Object.hasOwn(FORMS, keyword)
    ? errorAt(place, `Write this directive as: ${FORMS[keyword]}`)
    : errorAt(place, `"${keyword}" is not a directive; there are ${Object.keys(FORMS).join(', ')}`);
}
