import { parseExpression, parseExpressions, type Expression } from './expression';
import { dtypes, type Dtype } from './field';
import type { Place } from './problems';

export interface ArrayDirective {
  name: string;
  dtype: Dtype;
  shape: Expression[];
  /** How many mip levels it has at most, if it has more than one. */
  levels?: Expression;
  place: Place;
}

/** Takes `levels` or `levels N` off the end of a directive. With no number, the chain goes down to one texel. */
export function splitLevels(words: string, place: Place): [string, Expression?] {
  const match = /^(\w+ \w+ ?:.*?[\w\]]) levels(?: ([^\]]+))?$/.exec(words);
  if (!match) return [words];
  return [match[1], match[2] ? parseExpression(match[2], place) : () => Number.MAX_SAFE_INTEGER];
}

/** Reads `KEYWORD NAME: TYPE[SIZE, …]`, with or without levels. */
export function parseArrayDirective(line: string, place: Place): ArrayDirective | undefined {
  const [words, levels] = splitLevels(line, place);
  const match = /^\w+ (\p{IDC}+) ?: ?(\p{IDC}+) ?\[(.+)\]$/u.exec(words);
  if (!match || !Object.hasOwn(dtypes, match[2])) return undefined;
  const shape = parseExpressions(match[3], place);
  return { name: match[1], dtype: match[2] as Dtype, shape, levels, place };
}
