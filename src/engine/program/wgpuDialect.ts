import { typeOfExpr } from 'wesl/core';
import { placeIn, type Place, type Problem } from '../../core/problems';
import { mapValues, own } from '../../core/records';
import type { Sources } from '../../core/sources';
import { visitAll } from '../../core/syntaxTree';
import { linkSources } from './link';
import { missingParentheses } from './parentheses';
import { splice, type Insertion, type Linked } from './splice';
import { Syntax } from './syntax';

/** A program as browsers would have it written, with a warning at each place that differs from the user's text. */
export interface Respelled extends Linked {
  warnings: Problem[];
}

const LARGEST_F32 = (2 - 2 ** -23) * 2 ** 127;
/** Rounds to the largest f32, and is no longer than any literal that rounds down to it. */
const LARGEST_LITERAL = '34028234e31';

/** Each is looked for in the text, and nobody reads further. */
const MOST_WARNINGS = 20;

const warningAt = (place: Place, rule: string): Problem => ({
  ...place,
  severity: 'warning',
  message: `Line ${place.line} of ${place.file} runs here as it does under wgpu, but browsers need ${rule}`,
});

/** One file with the parentheses that it lacks, and the way back to its own columns. No line changes its number. */
function withParentheses(file: string, text: string) {
  const spans = missingParentheses(text);
  const { code, locate } = splice(
    { code: text, locate: (offset, length) => placeIn(file, text, offset, length) },
    spans.flatMap(({ start, end }) => [
      { offset: start, text: '(' },
      { offset: end, text: ')' },
    ]),
  );
  const lineStarts = [0, ...[...code.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return {
    code,
    placeOf: (place: Place): Place =>
      spans.length > 0 && place.line <= lineStarts.length
        ? locate(lineStarts[place.line - 1] + place.column - 1, place.length)
        : place,
    warnings: spans
      .slice(0, MOST_WARNINGS)
      .map(({ start, end }) =>
        warningAt(
          placeIn(file, text, start, end - start),
          `parentheses around "${text.slice(start, end).replace(/\s+/g, ' ').slice(0, 60)}"`,
        ),
      ),
  };
}

/** Stores to atomics with `atomicStore`, and rounds a literal that is just beyond the largest f32. */
function respell(linked: Linked): Respelled {
  const syntax = new Syntax(linked.code, linked.locate);
  const code = linked.code.split('');
  const insertions: Insertion[] = [];
  const warnings: Problem[] = [];
  /** Arithmetic on literals alone has the range of a double, so those before this offset are valid as they are. */
  let abstractUntil = 0;
  for (const declaration of syntax.declarations) {
    visitAll(declaration, (node) => {
      const warn = (offset: number, length: number, rule: string) =>
        warnings.length < MOST_WARNINGS && warnings.push(warningAt(linked.locate(offset, length), rule));
      if (node.kind === 'assign' && node.op.value === '=' && node.lhs.kind !== 'phony') {
        const { lhs, rhs } = node;
        if (typeOfExpr(lhs, syntax.context).kind !== 'atomic') return;
        code[syntax.after('=', lhs.end) - 1] = ',';
        insertions.push({ offset: lhs.start, text: 'atomicStore(&' }, { offset: rhs.end, text: ')' });
        warn(lhs.start, lhs.end - lhs.start, 'atomicStore to write an atomic');
      } else if (node.kind === 'binary-expression' && node.start >= abstractUntil) {
        const type = typeOfExpr(node, syntax.context);
        if (type.kind === 'scalar' && type.scalar === 'abstract-float') abstractUntil = node.end;
      } else if (node.kind === 'literal' && node.start >= abstractUntil) {
        const [, digits, suffix] = /^([\d.]+e\+?\d+)(f?)$/i.exec(syntax.textOf(node)) ?? [];
        if (!(Number(digits) > LARGEST_F32) || Math.fround(Number(digits)) !== LARGEST_F32) return;
        const length = node.end - node.start;
        code.splice(node.start, length, ...(LARGEST_LITERAL + suffix).padEnd(length).split(''));
        warn(node.start, length, `3.4028234e38 for the largest f32, which ${digits} exceeds`);
      }
    });
  }
  return { ...splice({ ...linked, code: code.join('') }, insertions), warnings };
}

/**
 * Links code that wgpu's compiler accepts and browsers refuse. Gives nothing if the code has no such place.
 * Only a program that was refused should run in this form, since a valid one may compute with so large a literal.
 */
export async function linkForBrowsers(sources: Sources): Promise<Respelled | undefined> {
  const files = mapValues(sources.files, (text, file) => withParentheses(file, text));
  const linked = await linkSources({ ...sources, files: mapValues(files, ({ code }) => code) });
  const respelled = respell({
    code: linked.code,
    locate(offset, length) {
      const place = linked.locate(offset, length);
      return own(files, place.file)?.placeOf(place) ?? place;
    },
  });
  const warnings = [...Object.values(files).flatMap((file) => file.warnings), ...respelled.warnings];
  return warnings.length > 0 ? { ...respelled, warnings } : undefined;
}
