import { bindIdents, link, RecordResolver, WeslParseError } from 'wesl/core';
import { messageOf } from '../../core/errors';
import type { Sources } from '../../core/sources';
import { errorAt, placeIn, ProgramError, type Place } from '../../core/problems';

/** A program and its imports as one plain WGSL text. */
export interface Linked {
  code: string;
  /** Where a stretch of `code` stands in the user's files. */
  locate: (offset: number, length?: number) => Place;
}

/** Each is looked for in the text, and nobody reads further. */
const MOST_PROBLEMS = 100;

export function modulePathOf(file: string): string {
  return `package::${file.replace('.wgsl', '').replace('/', '::')}`;
}

function notDeclared(path: string[], files: Sources['files']): string {
  const module = path.slice(0, 3).join('::');
  const absent =
    path[0] === 'package' && path.length > 3 && !Object.keys(files).map(modulePathOf).includes(module);
  return absent ? `There is no module ${module}` : `"${path.join('::')}" is not declared`;
}

export async function linkSources({ main, files }: Sources, keepComments = false): Promise<Linked> {
  const place = (path: string | undefined, offset: number, length?: number) => {
    // The linker gives every file the ending .wesl.
    const file =
      Object.keys(files).find((known) => known === path?.replace(/^\.\//, '').replace(/\.wesl$/, '.wgsl')) ??
      main;
    return placeIn(file, files[file], offset, length);
  };
  const errors = (found: { path: string; start: number; end: number; message: string }[]) =>
    new ProgramError(
      found.slice(0, MOST_PROBLEMS).map(({ path, start, end, message }) => ({
        ...place(path, start, end - start),
        severity: 'error',
        message,
      })),
    );

  try {
    const resolver = new RecordResolver(files, { keepComments });
    const rootAst = resolver.resolveModule(modulePathOf(main))!;
    // Unknown names are gathered first: the linker stops at one, and in a browser it reports that through eval.
    const { unbound = [] } = bindIdents({ rootAst, resolver, accumulateUnbound: true });
    if (unbound.length > 0) {
      throw errors(
        unbound.map(({ path, srcModule, start, end }) => ({
          path: srcModule.debugFilePath,
          start,
          end,
          message: notDeclared(path, files),
        })),
      );
    }
    const { dest, sourceMap } = await link({ resolver, rootModuleName: main });
    return {
      code: dest,
      locate(offset, length) {
        const { src, position } = sourceMap.destToSrc(offset);
        return place(src.path, position, length);
      },
    };
  } catch (error) {
    if (error instanceof ProgramError) throw error;
    if (/call stack|too much recursion/.test(messageOf(error).slice(0, 200)))
      throw errorAt(place(main, 0), 'An expression or a chain of declarations is too long to be read');
    if (!(error instanceof WeslParseError)) throw errorAt(place(main, 0), messageOf(error));
    throw errors(error.diagnostics.map((diagnostic) => ({ ...diagnostic, path: error.src.debugFilePath })));
  }
}
