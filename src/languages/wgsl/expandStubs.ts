import { errorAt, type Place } from '../../core/problems';
import { originOf, type Line } from '../listing';
import { Unsupported } from '../spirv/module';
import { STUB_PREFIX, type Template } from '../spirv/stubs';

/** A line of a function. naga writes one statement on each. */
export interface Statement extends Line {
  /** Present if it only names a value that has no side effect. */
  temporary?: { name: string; value: string };
}

const STUB_CALL = new RegExp(`^(\\s*)(?:let (\\w+) = )?${STUB_PREFIX}\\w*\\((.*)\\);$`);
const TEMPORARY = /^\s*let (_e\d+) = (.*);$/;

/** naga never writes a comma inside `<>` other than in an array's type, whose `(` follows at once. */
function splitArguments(list: string): string[] {
  const args = [''];
  let depth = 0;
  for (const [token] of list.matchAll(/array<[\w<>, ]*>\(|, |[()[\]]|[^]/g)) {
    if (/[([]$/.test(token)) depth++;
    else if (token === ')' || token === ']') depth--;
    if (token === ', ' && depth === 0) args.push('');
    else args[args.length - 1] += token;
  }
  return args;
}

/**
 * Puts each template in the place of its call, and gives every statement the user's line.
 * `hasEffect` says whether an expression of naga's calls anything that must stay where it is.
 */
export function expandStubs(
  body: string[],
  templates: Template[],
  glsl: Line[],
  hasEffect: (value: string) => boolean,
): Statement[] {
  let origin: Place | undefined;
  /** The start of a loop comes before the mark of its line. */
  let unplacedLoop: Statement | undefined;
  return body.flatMap((text): Statement[] => {
    const [, indent, result, list] = STUB_CALL.exec(text) ?? [];
    if (list === undefined) {
      const [, name, value] = TEMPORARY.exec(text) ?? [];
      const statement = { text, origin, temporary: name && !hasEffect(value) ? { name, value } : undefined };
      unplacedLoop = text.trim() === 'loop {' ? statement : undefined;
      return [statement];
    }
    const [number, ...args] = splitArguments(list);
    const template = templates[parseInt(number)];
    if ('line' in template) {
      const marked = glsl[template.line - 1]?.origin;
      if (marked && unplacedLoop) unplacedLoop.origin = marked;
      origin = marked ?? origin;
      return [];
    }
    unplacedLoop = undefined;
    try {
      if ('statements' in template) return [{ text: indent + template.statements(args, result), origin }];
      const value = template.value(args);
      return [{ text: `${indent}let ${result} = ${value};`, origin, temporary: { name: result, value } }];
    } catch (error) {
      throw error instanceof Unsupported ? errorAt(origin ?? originOf(glsl, 0), error.message) : error;
    }
  });
}
