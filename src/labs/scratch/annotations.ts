import { memo } from '../../core/memo';
import type { Place } from '../../core/problems';
import { parseWgsl } from '../../core/syntaxTree';

interface Annotated {
  name: string;
  line: number;
  text?: string;
}

/** Every struct member, module-level variable and override of a file, with the `/*!` comment that follows it. */
const annotatedIn = memo((src: string): Annotated[] => {
  let [line, counted] = [1, 0];
  const at = (name: string, start: number, end: number): Annotated => {
    for (; counted < start; counted++) line += Number(src[counted] === '\n');
    const comment = /[\s,;]*\/\*!(.*?)\*\//sy;
    comment.lastIndex = end;
    return { name, line, text: comment.exec(src)?.[1].trim() };
  };
  return parseWgsl(src).moduleElem.decls.flatMap((node) => {
    if (node.kind === 'struct') return node.members.map(({ name, end }) => at(name.name, name.start, end));
    if (node.kind !== 'override' && node.kind !== 'gvar') return [];
    return at(node.name.decl.ident.originalName, node.name.decl.start, node.end);
  });
}, 8);

/** The annotation of the member or override `name` that is declared at `place`. Linking has dropped the comments. */
export function annotationOf(files: Record<string, string>, name: string, place: Place): string | undefined {
  const src = files[place.file];
  if (!src?.includes('/*!')) return undefined;
  const distance = ({ line }: Annotated) => Math.abs(line - place.line);
  const namesakes = annotatedIn(src).filter((each) => each.name === name);
  return namesakes.sort((a, b) => distance(a) - distance(b))[0]?.text;
}
