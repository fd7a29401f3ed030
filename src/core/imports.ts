import { withoutComments } from './comments';

/** A path that starts with a name and `::`. In an import it may end in braces, which may nest. */
const PATH = /\b\w{1,255}::[\w:]*(?:\s*\{[^;]*)?/g;

const MOST_SEGMENTS = 32;

/** `a::{b, c::{d, e}}` as a::b, a::c::d and a::c::e. */
function expand(mention: string): string[][] {
  const paths: string[][] = [];
  const outer: string[][] = [[]];
  let path: string[] = [];
  for (const token of mention.replace(/\s+as\s+\w+/g, '').match(/\w+|[{},]/g) ?? []) {
    if (token === '{') outer.push([...path]);
    else if (token !== ',' && token !== '}') path.push(token);
    else {
      paths.push(path);
      if (token === '}' && outer.length > 1) outer.pop();
      path = [...outer.at(-1)!];
    }
    if (path.length > MOST_SEGMENTS) break;
  }
  return [...paths, path];
}

/**
 * The files, without their endings, that the WESL file `path` may import. Each start of a path is among them, since
 * only the files that exist can tell a module from a name in one. Text that is half typed is read as far as it goes.
 */
export function modulesNamedIn(path: string, text: string): string[] {
  if (!text.includes('::')) return [];
  const own = path.replace(/\.w[eg]sl$/, '').split('/');
  const mentions = new Set(withoutComments(text).match(PATH));
  const found = [...mentions].flatMap(expand).flatMap(([first, ...rest]) => {
    const climbs = first === 'super' ? 1 + rest.filter((segment) => segment === 'super').length : 0;
    // In another package, which is a top folder, `package` is that folder.
    const roots =
      first === 'package' ? [[], own.slice(0, -1).slice(0, 1)] : climbs ? [own.slice(0, -climbs)] : [[first]];
    const inner = rest.filter((segment) => segment !== 'super');
    return roots.flatMap((root) =>
      inner.map((_, index) => [...root, ...inner.slice(0, index + 1)].join('/')),
    );
  });
  return [...new Set(found)];
}
