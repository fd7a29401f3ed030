import { withoutComments } from '../../core/comments';

type Defines = Record<string, string>;

/** `{NAME}`, `{{NAME}}`, `${NAME}`, `#{NAME}` or `##NAME##`, but not the braces of an import. */
export const PLACEHOLDER = /(?<!::\s*)[$#]?(?:\{\{ *(\w+) *\}\}|\{ *(\w+) *\})|##(\w+)##/g;

/** An `@if` or an `@elif` with its condition, in brackets up to three deep. */
const CONDITION = /@(?:el)?if\s*\((?:[^()]|\((?:[^()]|\([^()]*\))*\))*\)/g;
const DECLARED = /\b(?:const|override|fn|struct|alias|var\s*<[^>]*>|var\b)\s*(\w+)|\bimport\b[^;]*/g;

const namesIn = (code: string) => code.match(/\b[A-Za-z_]\w*/g) ?? [];

/**
 * Does what hosts do to a text before they compile it: fills in its placeholders, and declares the constants that it
 * uses but lacks. Only names in `defines` are touched, and every line keeps its number.
 */
export function withDefines(text: string, defines: Defines): string {
  if (Object.keys(defines).length === 0) return text;
  const filled = text.replace(PLACEHOLDER, (whole: string, ...found: (string | undefined)[]) => {
    const [name, offset] = [found[0] ?? found[1] ?? found[2]!, Number(found[3])];
    if (!Object.hasOwn(defines, name)) return whole;
    // One define can serve both `SIZE` and `{SIZE}u`.
    return text[offset + whole.length] === 'u' ? defines[name].replace(/(?<=\d)u$/, '') : defines[name];
  });
  const code = withoutComments(filled).replace(CONDITION, '');
  const declared = new Set(code.match(DECLARED)?.flatMap(namesIn));
  const used = new Set(namesIn(code.replace(/(?:::|\.)\s*\w+/g, '')));
  const lacking = Object.keys(defines).filter((name) => used.has(name) && !declared.has(name));
  return filled + lacking.map((name) => `\nconst ${name} = ${defines[name]};`).join('');
}

/** The `@if` flags in some texts that no define names, and that are therefore off. */
export function unsetFlags(texts: string[], defines: Defines = {}): string[] {
  const conditions = texts.flatMap((text) => withoutComments(text).match(CONDITION) ?? []);
  const flags = new Set(conditions.flatMap((condition) => namesIn(condition).slice(1)));
  return [...flags].filter((flag) => !Object.hasOwn(defines, flag) && !/^(true|false)$/.test(flag));
}
