import type { Statement } from './expandStubs';

const NAME = /\b_e\d+\b/g;
/** A longer value stays on a line of its own, where it is easier to read. */
const LONGEST_VALUE = 120;
const SIMPLE = /^(\w+(\.\w+)*|\(\*\w+\))$/;

/**
 * naga gives every value that it reads a name. This puts the value back where it is used, if that is in the
 * next statement that does anything, so nothing can have changed it on the way.
 */
export function foldTemporaries(statements: Statement[]): Statement[] {
  const count = (text: string) => {
    const counts = new Map<string, number>();
    for (const [name] of text.matchAll(NAME)) counts.set(name, (counts.get(name) ?? 0) + 1);
    return counts;
  };
  const mentions = count(statements.map(({ text }) => text).join('\n'));
  const folded = new Set<Statement>();
  let waiting = new Map<string, Statement>();
  const result = statements.map((statement) => {
    const here = count(statement.text);
    // Statements that share a line may read a value after an earlier one has changed it, unless it is a local's.
    const isSingle = !/; \w/.test(statement.text);
    const substitute = (text: string) =>
      text.replace(NAME, (name) => {
        const source = waiting.get(name);
        const uses = mentions.get(name)! - 1;
        if (!source || here.get(name) !== uses) return name;
        const { value } = source.temporary!;
        const isShort = uses === 1 ? value.length <= LONGEST_VALUE : SIMPLE.test(value);
        if (!isShort || !(isSingle || /^(\w+|\(\*\w+\)|gl_[\w.]+)$/.test(value))) return name;
        folded.add(source);
        return value;
      });
    const { temporary } = statement;
    const rewritten = {
      ...statement,
      text: substitute(statement.text),
      temporary: temporary && { ...temporary, value: substitute(temporary.value) },
    };
    if (temporary) waiting.set(temporary.name, rewritten);
    else waiting = new Map();
    return rewritten;
  });
  return result.filter((statement) => !folded.has(statement));
}
