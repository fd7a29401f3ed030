import { errorAt } from '../core/problems';
import { errorWhere, ownLines, replaceIn, textOf, type Line } from './listing';
import { SLANG_WATCH } from './markWatched';

// Rewrites HLSL where Slang would refuse it, or read it otherwise than Direct3D's compilers do.

const SIZES = [2, 3, 4].flatMap((rows) => [2, 3, 4].map((columns) => [rows, columns]));

/** Types that HLSL lets a GPU hold in 32 bits, as buffers always do. In Slang, `half` is a true 16-bit float. */
const NARROW_TYPES = {
  hlsl: /\b(?:half|min1[06]float|min1[26](u?int))([1-4](?:x[1-4])?)?\b/g,
  slang: /\b(?:min1[06]float|min1[26](u?int))([1-4](?:x[1-4])?)?\b/g,
};

/**
 * Slang's GLSL shows which matrices are column-major, but takes row-major for its default, where HLSL's is the reverse.
 * Buffers are laid out by us, so the two are exchanged, and a matrix that Slang marks is one of the user's row-major ones.
 * It ignores `#pragma pack_matrix`, so after that pragma the plain types stand for marked ones.
 */
function withMarkedRowMajor(source: Line[]): Line[] {
  const macros = [...textOf(source).matchAll(/^[ \t]*#\s*define\s+(\w+)\s+(?:row|column)_major\s*$/gm)];
  const marks = ['row_major', 'column_major', ...macros.map(([, name]) => name)].join('|');
  // Slang ignores a mark in front of an array, and keeps one that is part of a type.
  const markedArray = new RegExp(
    `\\b(${marks})[ \\t]+((?:(?:const|static|uniform|precise|groupshared)\\s+)*)(\\w+)(?=\\s+\\w[^;(){}#]*\\[)`,
    'g',
  );
  const inTypes = replaceIn(
    source,
    markedArray,
    (_, mark, qualifiers, type) => `${qualifiers}TexelscopeSame<${mark} ${type}>`,
  );
  const exchanged = replaceIn(inTypes, /\b(row|column)_major\b(?!\s*\))/g, (_, order) =>
    order === 'row' ? 'column_major' : 'row_major',
  );
  return exchanged.flatMap((line) => {
    const order = /^\s*#\s*pragma\s+pack_matrix\s*\(\s*(row|column)_major/.exec(line.text)?.[1];
    if (!order) return [line];
    const types = SIZES.flatMap(([rows, columns]) => {
      const [plain, marked] = [`float${rows}x${columns}`, `TexelscopeRows${rows}x${columns}`];
      return [`#undef ${plain}`, ...(order === 'row' ? [`#define ${plain} ${marked}`] : [])];
    });
    return ownLines(types.join('\n'));
  });
}

/** What Slang lacks of HLSL, in lines that come before the user's. */
export const PRELUDE = [
  ...SIZES.map(
    ([rows, columns]) => `typedef matrix<float, ${rows}, ${columns}, 2> TexelscopeRows${rows}x${columns};`,
  ),
  'typealias TexelscopeSame<T> = T;',
  'typedef uint dword;',
  ...['StructuredBuffer', 'RWStructuredBuffer'].map(
    (buffer) =>
      `__generic<T> extension ${buffer}<T> { void GetDimensions(out uint count) { uint stride; GetDimensions(count, stride); } }`,
  ),
  SLANG_WATCH,
].join('\n');

/** Slang cannot work out one member of an enum from another, so each such name gives way to its value. */
function withoutEnumerators(members: string): string {
  const values = new Map<string, string>();
  let [base, count] = ['0', 0];
  return members.replace(/(\w+)(?:(\s*=)([^,]*))?/g, (whole, name: string, sign?: string, value?: string) => {
    const plain = value?.replace(/\w+/g, (word) => values.get(word) ?? word);
    if (plain) [base, count] = [plain.replace(/\s+/g, ' '), 0];
    values.set(name, `((${base}) + ${count++})`);
    return plain ? name + sign + plain : whole;
  });
}

/** Slang takes `~` on a bool for `!`. A plus makes it an int first, as in HLSL, but neither a directive nor an enum takes one. */
function withPromotedFlips(source: Line[]): Line[] {
  if (/\benum\b/.test(textOf(source))) return source;
  return replaceIn(source, /^[ \t]*#(?:.*\\\n)*.*|~/gm, (found) => (found === '~' ? '~+ ' : found));
}

/** What both languages can say, and mean differently; and what only HLSL's effects read. */
function withHlslMeanings(source: Line[]): Line[] {
  const rewrites: [RegExp, (...groups: string[]) => string][] = [
    [/\b(\d+\.\d*|\d*\.\d+|\d+\.?\d*e[-+]?\d+)h\b/gi, (_, number) => `${number}f`],
    // Slang gives 64 bits to a number that only an unsigned word can hold.
    [
      /\b(?<!\.|-\s*)[2-4]\d{9}\b(?!\.)/g,
      (digits) => (Math.floor(Number(digits) / 2 ** 31) === 1 ? `${digits}u` : digits),
    ],
    // Beside a signed number, Slang takes a bare `2u` for a signed one too.
    [/\b(?<!##\s*)(?:\d+|0x[\da-f]+)u\b(?!\s*##)/gi, (literal) => `(${literal})`],
    [/\b(enum\b[^;{}]*\{)([^{}#]*)/g, (_, start, members) => start + withoutEnumerators(members)],
    [/\benum\b(?=\s+(?!class\b|struct\b)\w+\s*[:{])(?<!typedef\s+enum)/g, () => '[UnscopedEnum] enum'],
    [/\b(Sampler(?:Comparison)?State\s+\w+\s*(?::[^;{}]*)?)\{[^{}]*\}/g, (_, sampler) => sampler],
    [/\btechnique1[01]\s+\w+\s*\{(?:[^{}]|\{[^{}]*\})*\};?/g, () => ''],
  ];
  return rewrites.reduce((lines, [pattern, replace]) => replaceIn(lines, pattern, replace), source);
}

export function adapt(source: Line[], language: 'hlsl' | 'slang'): Line[] {
  let lines = replaceIn(
    source,
    NARROW_TYPES[language],
    (_, whole, size) => `${whole ?? 'float'}${size ?? ''}`,
  );
  if (language === 'hlsl') lines = withPromotedFlips(withHlslMeanings(lines));
  lines = replaceIn(
    lines,
    /\bmatrix\s*<\s*float\s*,\s*([2-4])\s*,\s*([2-4])\s*>|\bmatrix\b(?=\s+\w)/g,
    (_, rows = '4', columns = '4') => `float${rows}x${columns}`,
  );
  lines = replaceIn(lines, /\bunsigned[ \t]+int(?=[1-4]?\b)/g, () => 'uint');
  // A typed buffer in a 32-bit format has the bytes of a structured one.
  lines = replaceIn(lines, /\b(RW)?Buffer(?=\s*<)/g, (_, access) => `${access ?? ''}StructuredBuffer`);
  // Every constant outside a buffer is meant as one, even where `static` is left out.
  lines = replaceIn(lines, /^const\b(?=[^;(){}]*=)(?<!\]\s*const)/gm, () => 'static const');
  // Slang never finishes if a function that is called has [numthreads]. One that returns a value is no entry point.
  lines = replaceIn(
    lines,
    /\[\s*numthreads[^\]]*\](?=\s*(?!void\b)(?:bool|u?int|float)\w*\s+\w+\s*\()/gi,
    () => '',
  );
  return withCounters(withMarkedRowMajor(lines));
}

/** Direct3D gives a structured buffer a hidden counter. Here it is a buffer of its own, `NAME_counter`, as an append buffer's is. */
function withCounters(source: Line[]): Line[] {
  const call = /\b(\w+)\.(In|De)crementCounter\s*\(\s*\)/g;
  const names = new Set([...textOf(source).matchAll(call)].map(([, name]) => name));
  if (names.size === 0) return source;
  const counters = [...names].map((name) => `RWStructuredBuffer<uint> ${name}_counter;`);
  const count =
    'uint countOn(RWStructuredBuffer<uint> counter, int by) { uint old; InterlockedAdd(counter[0], uint(by), old); return by < 0 ? old - 1 : old; }';
  return [
    ...ownLines([...counters, count].join('\n')),
    ...replaceIn(source, call, (_, name, way) => `countOn(${name}_counter, ${way === 'In' ? 1 : -1})`),
  ];
}

/** What is not run as Direct3D would run it. */
export function notesOn(text: string, language: 'hlsl' | 'slang'): string[] {
  const notes: [RegExp, string][] = [
    [NARROW_TYPES[language], 'Any half and min16float run as 32-bit floats, and min16int as 32-bit integers'],
    [
      /\b(RW)?Buffer\s*</,
      'A Buffer or an RWBuffer holds 32 bits a component here, whatever format its host would give it',
    ],
  ];
  return notes.flatMap(([sign, note]) => (text.search(sign) >= 0 ? note : []));
}

/** Slang reads a matrix out of a byte address buffer by the marks that `withMarkedRowMajor` has exchanged. */
export function refuseMatricesInBytes(source: Line[]): void {
  const text = textOf(source);
  const holdsMatrix = (type: string, outer: string[]): boolean => {
    if (/[a-z]\dx\d$|^matrix$/.test(type)) return true;
    const [, members, alias] =
      new RegExp(`\\bstruct\\s+${type}\\b([^;}]*\\{[^}]*)|\\btypedef\\b([^;]*)\\b${type}\\s*;`).exec(text) ??
      [];
    const words = (members ?? alias)?.match(/\w+/g) ?? [];
    return words.some((word) => !outer.includes(word) && holdsMatrix(word, [...outer, word]));
  };
  for (const [call, type] of text.matchAll(/\.(?:Load|Store)\s*<\s*(\w+)/g))
    if (holdsMatrix(type, [type]))
      throw errorWhere(
        source,
        new RegExp(`\\${call}\\b`),
        'A matrix cannot be moved in or out of a byte address buffer as a whole; move its vectors',
      );
}

/** HLSL fills a whole struct with a number that is cast to it. Slang gives it to the first member only, so just 0 is right. */
export function refuseFilledStructs(source: Line[]): void {
  const text = textOf(source);
  const namesOf = (declaration: RegExp) => new Set([...text.matchAll(declaration)].map(([, name]) => name));
  const structs = namesOf(/\bstruct\s+(\w+)/g);
  const numbers = namesOf(/\b(?:float|half|u?int|bool)\s+(\w+)/g);
  for (const { text: line, origin } of source) {
    for (const [, type, value] of line.matchAll(/(?<!\w)\(\s*(\w+)\s*\)\s*(~?-?[\w.]+)/g)) {
      const isNumber =
        /^[~-]?\.?\d/.test(value) ||
        (numbers.has(value) && !new RegExp(`\\b${type}\\s+${value}\\b`).test(text));
      if (origin && structs.has(type) && isNumber && !/^(0x)?[0.]+[fuh]?$/i.test(value))
        throw errorAt(
          origin,
          `Only 0 can be cast to the struct ${type} here; assign ${value} to each member`,
        );
    }
  }
}
