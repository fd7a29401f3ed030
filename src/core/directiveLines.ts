import { blankOut, commentsIn } from './comments';
import { dtypes } from './field';
import { limits } from './limits';
import { errorAt, type Place } from './problems';
import { languageOfName, SETUP_FILE } from './shader';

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
  buffer: {
    form: `buffer NAME: TYPE[SIZE, …] [levels [N]], ${TYPES}`,
    help: 'Declares a scratch buffer or texture.',
  },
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
    form: 'sampler NAME: nearest|linear [clamp|repeat|mirror] [less|less-equal|greater|greater-equal|equal|not-equal]',
    help: 'Says how a sampler filters, and what it finds past the edge.',
  },
  bind: {
    form: 'bind VARIABLE to FIELD [level N]',
    help: 'Gives a variable that field, or one mip level of it, in the passes that follow.',
  },
  swap: { form: 'swap BUFFER with BUFFER', help: 'Exchanges the data of two buffers or textures.' },
  start: { form: 'start BUFFER from FIELD', help: 'Makes a buffer begin as a copy, and not as zeros.' },
  rules: { form: 'rules 1', help: 'Runs the code as the first release did. A version 1 link has this line.' },
  input: {
    form: 'input NAME: colour|grey|depth|motion|stored|bytes|file [levels [N]], or input NAME: TYPE[SIZE, …] zeros|ramp|random [SEED]',
    help: 'Declares a file or generated data, bound as NAME or in_NAME.',
    declares: true,
  },
  output: {
    form: `output NAME: TYPE[SIZE, …] [levels [N]], ${TYPES}`,
    help: 'Declares a result with a panel of its own, bound as NAME or out_NAME.',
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
  /** Nobody wrote it. Its place is that of the declaration that it is about. */
  inferred?: boolean;
}

/** What follows a colon or an equals sign in a directive, unlike a sentence, does not begin with two words. */
const NO_SENTENCE = String.raw`(?! ?(?!indirect )\w+ (?!if |for |while |fold )\w)`;
/** How the directives begin that cannot be mistaken for prose. */
const WELL_FORMED = new RegExp(
  `^(${[
    String.raw`(pass|sampler) \w+ ?:${NO_SENTENCE}`,
    String.raw`sampler \w+ ?: ?(nearest|linear)\b`,
    String.raw`let [\w.]+ ?=${NO_SENTENCE}`,
    String.raw`for \w+ ?<${NO_SENTENCE}`,
    String.raw`(input|output|buffer) \w+ ?: ?[fiu]\d+ ?\[`,
    String.raw`input \w+ ?: ?(colour|grey|depth|motion|stored|bytes|file)( levels.*)?$`,
    String.raw`(clear|keep|lab) \w+$`,
    String.raw`(budget|rules) \d+$`,
    String.raw`(copy \w+ to|swap \w+ with|start \w+ from|bind \w+ to) \w+( level .*)?$`,
  ].join('|')})`,
);

function lineAt(file: string, index: number, line: string, text: string): DirectiveLine[] {
  const place = { file, line: index + 1, column: line.search(/\S/) + 1, length: line.trim().length };
  const words = text.split('//')[0].trim().replace(/\s+/g, ' ');
  return words === '' ? [] : [{ words, keyword: words.split(' ')[0], place }];
}

function markedLines(file: string, text: string): DirectiveLine[] {
  return text
    .split('\n')
    .flatMap((line, index) =>
      line.trimStart().startsWith('//!') ? lineAt(file, index, line, line.trim().slice('//!'.length)) : [],
    );
}

/**
 * The directives in a file's comments. Those inside a block comment are dead. Other `//!` lines are prose if they do
 * not begin with a lower-case letter, or if the file has no well-formed directive at all.
 */
export function directiveLines(file: string, text: string): DirectiveLine[] {
  const nesting = (languageOfName(file) ?? 'wgsl') === 'wgsl';
  const blocks = commentsIn(text, nesting).filter(({ start }) => text.startsWith('/*', start));
  const lines = markedLines(file, blankOut(text, blocks)).filter(({ words }) => /^[a-z]/.test(words));
  return lines.some(({ words }) => WELL_FORMED.test(words)) ? lines : [];
}

/** The directives of a set-up. Every line is one, with or without its `//!`, unless it is a comment. */
export function setupLines(setup = ''): DirectiveLine[] {
  return setup
    .split(/\r\n|\r|\n/)
    .flatMap((line, index) => lineAt(SETUP_FILE, index, line, line.trim().replace(/^\/\/!|^#.*/, '')));
}

/** The line that a version 1 link's code gets in its set-up. */
export const FIRST_RULES = 'rules 1';

export function followsFirstRules(lines: DirectiveLine[] = []): boolean {
  return lines.some(({ words }) => words === FIRST_RULES);
}

/** What a line defines, such as "output sums", if a line of the set-up can take its place. */
function subjectOf({ words }: DirectiveLine): string | undefined {
  return /^(input|output|buffer|sampler|pass|let) [\w.]+/.exec(words)?.[0];
}

/**
 * A file's directives and then its set-up's. Where each has exactly one line about the same thing, the set-up's stands
 * in the place of the file's. Refuses what is past the limits.
 */
export function checkedDirectiveLines(
  file: string,
  text: string,
  setup: DirectiveLine[] = [],
): DirectiveLine[] {
  const lines = followsFirstRules(setup) ? markedLines(file, text) : directiveLines(file, text);
  const all = [...lines, ...setup];
  const long = all.find(({ words }) => words.length > limits.directiveCharacters);
  if (long) throw errorAt(long.place, `A directive has at most ${limits.directiveCharacters} characters`);
  const extra = all.at(limits.directives);
  if (extra) throw errorAt(extra.place, `A file has at most ${limits.directives} directives`);
  return withSetup(lines, setup);
}

/** Inferred lines come last in `setup`. */
export function withSetup(lines: DirectiveLine[], setup: DirectiveLine[]): DirectiveLine[] {
  const [inFile, inSetup] = [lines, setup].map((each) => each.map(subjectOf));
  const isOnly = (subjects: typeof inFile, subject?: string) =>
    subject && subjects.includes(subject) && subjects.indexOf(subject) === subjects.lastIndexOf(subject);
  const merged = [...lines];
  setup.forEach((line, index) => {
    const subject = inSetup[index];
    if (isOnly(inFile, subject) && isOnly(inSetup, subject)) merged[inFile.indexOf(subject)] = line;
    else merged.splice(line.inferred ? placeOfInferred(line, merged) : merged.length, 0, line);
  });
  return merged;
}

/** An inferred `bind` holds for every pass. An inferred pass runs before a swap, which would take its input away. */
function placeOfInferred({ keyword }: DirectiveLine, lines: DirectiveLine[]): number {
  if (keyword === 'bind') return 0;
  const swap = keyword === 'pass' ? lines.findIndex((line) => line.keyword === 'swap') : -1;
  return swap < 0 ? lines.length : swap;
}

export function malformed(words: string, place: Place): Error {
  const [keyword] = words.split(' ');
  return Object.hasOwn(DIRECTIVES, keyword)
    ? errorAt(place, `Write this directive as: ${DIRECTIVES[keyword].form}`)
    : errorAt(place, `"${keyword}" is not a directive; there are ${Object.keys(DIRECTIVES).join(', ')}`);
}
