import { dtypes } from './field';
import { limits } from './limits';
import { errorAt, type Place } from './problems';

// docs/programs.md describes the directives, and docs/scratch.md those that declare.

const TYPES = `where TYPE is one of ${Object.keys(dtypes).join(', ')}`;

interface Directive {
  form: string;
  help: string;
  /** Read by a lab that takes its shape from the code, and not by the engine. */
  declares?: boolean;
}

export const DIRECTIVES: Record<string, Directive> = {
  let: { form: 'let NAME = EXPRESSION', help: 'Names a number for the directives and uniforms that follow.' },
  buffer: { form: `buffer NAME: TYPE[SIZE, …], ${TYPES}`, help: 'Declares a scratch buffer or texture.' },
  clear: { form: 'clear BUFFER', help: 'Zeroes an output or a scratch buffer.' },
  copy: { form: 'copy BUFFER to BUFFER', help: 'Copies as many bytes as the shorter one has.' },
  pass: {
    form: 'pass ENTRY: X[, Y[, Z]], or pass ENTRY: indirect BUFFER[WORD]',
    help: 'Dispatches that many workgroups of a @compute function.',
  },
  if: { form: 'if EXPRESSION', help: 'Runs the lines up to "end" when the expression is not 0.' },
  for: { form: 'for NAME < COUNT', help: 'Repeats the lines up to "end", counting from 0.' },
  while: {
    form: 'while BUFFER [batch N] [max N]',
    help: 'Repeats the lines up to "end" until a round leaves the first word of the buffer at 0.',
  },
  budget: {
    form: `budget N, with N up to ${limits.loopBudget}`,
    help: 'Lets one invocation go round each loop N times.',
  },
  end: { form: 'end, after an if, for or while', help: 'Closes a block.' },
  keep: { form: 'keep BUFFER', help: 'Carries a buffer or an output over from one frame to the next.' },
  sampler: {
    form: 'sampler NAME: nearest|linear [clamp|repeat|mirror]',
    help: 'Says how a sampler filters, and what it finds past the edge.',
  },
  input: {
    form: 'input NAME: colour|grey|depth|motion|stored|bytes',
    help: 'Declares a file, bound as in_NAME.',
    declares: true,
  },
  output: {
    form: `output NAME: TYPE[SIZE, …], ${TYPES}`,
    help: 'Declares a result with a panel of its own, bound as out_NAME.',
    declares: true,
  },
  lab: {
    form: 'lab NAME',
    help: "Takes over that lab's parameters, inputs, outputs and reference.",
    declares: true,
  },
};

export interface DirectiveLine {
  /** With single spaces between them, and no comment. */
  words: string;
  keyword: string;
  place: Place;
}

export function directiveLines(file: string, text: string): DirectiveLine[] {
  return text.split('\n').flatMap((line, index) => {
    if (!line.trimStart().startsWith('//!')) return [];
    const place = { file, line: index + 1, column: line.indexOf('//!') + 1, length: line.trim().length };
    const words = line.trim().slice(3).split('//')[0].trim().replace(/\s+/g, ' ');
    return words === '' ? [] : [{ words, keyword: words.split(' ')[0], place }];
  });
}

/** As `directiveLines`, but refuses those that are past the limits. */
export function checkedDirectiveLines(file: string, text: string): DirectiveLine[] {
  const lines = directiveLines(file, text);
  const long = lines.find(({ words }) => words.length > limits.directiveCharacters);
  if (long) throw errorAt(long.place, `A directive has at most ${limits.directiveCharacters} characters`);
  const extra = lines.at(limits.directives);
  if (extra) throw errorAt(extra.place, `A file has at most ${limits.directives} directives`);
  return lines;
}

/** Whether this is a compute shader that no pass runs, as pasted code is. */
export function lacksDirectives(text: string): boolean {
  return text.includes('@compute') && !directiveLines('', text).some(({ keyword }) => keyword === 'pass');
}

export function malformed(words: string, place: Place): Error {
  const [keyword] = words.split(' ');
  return Object.hasOwn(DIRECTIVES, keyword)
    ? errorAt(place, `Write this directive as: ${DIRECTIVES[keyword].form}`)
    : errorAt(place, `"${keyword}" is not a directive; there are ${Object.keys(DIRECTIVES).join(', ')}`);
}
