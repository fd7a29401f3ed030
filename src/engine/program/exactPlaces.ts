import { withoutComments } from '../../core/comments';
import { memo } from '../../core/memo';

/** An offset in one of a program's files. */
export interface Origin {
  file: string;
  offset: number;
}

const KEYWORD =
  /^(let|var|const|return|if|else|for|while|loop|continuing|switch|case|default|break|continue|discard|_)$/;
/** Past this many characters with no name, the source map's own guess will do. */
const MOST_SEARCHED = 400;

const tokensOf = (text: string) => [...text.matchAll(/\w+|\S/g)];

/**
 * wesl 0.7.31 maps names and numbers exactly, but can put a keyword or a bracket on the wrong line.
 * This finds such a token by counting its like from the last name before it, in the linked code and in the file.
 */
export function withExactPlaces(
  code: string,
  files: Record<string, string>,
  guess: (offset: number) => Origin,
): (offset: number) => Origin {
  const textOf = memo((file: string) => withoutComments(files[file]), Object.keys(files).length);
  return (offset) => {
    const [wanted] = /^(\w+|\S)?/.exec(code.slice(offset, offset + MOST_SEARCHED))!;
    const isName = (token: string) => /^\w/.test(token) && !KEYWORD.test(token);
    if (!wanted || isName(wanted)) return guess(offset);
    const start = Math.max(0, offset - MOST_SEARCHED);
    let alike = 0;
    for (const { 0: token, index } of tokensOf(code.slice(start, offset)).toReversed()) {
      if (token === wanted) alike++;
      const anchor = isName(token) && guess(start + index);
      if (!anchor || !textOf(anchor.file).startsWith(token, anchor.offset)) continue;
      const following = textOf(anchor.file).slice(anchor.offset, anchor.offset + 10 * MOST_SEARCHED);
      const found = tokensOf(following).filter(([each]) => each === wanted)[alike];
      return found ? { file: anchor.file, offset: anchor.offset + found.index } : guess(offset);
    }
    return guess(offset);
  };
}
