import { parseExpressions, type Expression } from './expression';
import { dtypes, type Dtype } from './field';
import type { Place } from './problems';

export interface ArrayDirective {
  name: string;
  dtype: Dtype;
  shape: Expression[];
  place: Place;
}

/** Reads `KEYWORD NAME: TYPE[SIZE, …]`. */
export function parseArrayDirective(words: string, place: Place): ArrayDirective | undefined {
  const match = /^\w+ (\w+) ?: ?(\w+) ?\[(.+)\]$/.exec(words);
  if (!match || !Object.hasOwn(dtypes, match[2])) return undefined;
  return { name: match[1], dtype: match[2] as Dtype, shape: parseExpressions(match[3], place), place };
}
