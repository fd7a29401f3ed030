import { bindIdents, link, RecordResolver, stdFn, WeslParseError } from 'wesl/core';
import { withoutComments } from '../../core/comments';
import { messageOf } from '../../core/errors';
import { modulesNamedIn } from '../../core/imports';
import type { Sources } from '../../core/sources';
import { errorAt, placeIn, ProgramError, type Place } from '../../core/problems';
import { mapValues } from '../../core/records';
import { withExactPlaces } from './exactPlaces';
import { settleConditionBlocks } from './conditionBlocks';
import { PLACEHOLDER, unsetFlags, withDefines } from './defines';
import { immediatesAsUniforms } from './immediates';
import { splice, type Linked } from './splice';
import { linkTranslated } from './translated';

export type { Linked };

/** Each is looked for in the text, and nobody reads further. */
const MOST_PROBLEMS = 100;

export function modulePathOf(file: string): string {
  return `package::${file.replace(/\.w[eg]sl$/, '').replaceAll('/', '::')}`;
}

/** One file as it stands, with spaces for its comments. */
export function unlinked(file: string, text: string): Linked {
  return { code: withoutComments(text), locate: (offset, length) => placeIn(file, text, offset, length) };
}

/** Whether the code has an import, a path or a condition, none of which is WGSL. */
function needsLinker(code: string): boolean {
  return /::|@\s*if\b/.test(code);
}

/** Engines run their shaders through preprocessors of their own, which mark lines with `#`, or fill in a `{NAME}`. */
function refusePreprocessor({ code, locate }: Linked): void {
  const found = new RegExp(String.raw`${PLACEHOLDER.source}|#[ \t]*(?<word>\w*).*`).exec(code);
  if (!found) return;
  const [text] = found;
  const word = found.groups!.word ?? '';
  const replacement = /^(import|include|use)/.test(word)
    ? 'Paste that file in its place, or import from it as WESL does: "import package::FILE::NAME;"'
    : /^(if|el|end)/.test(word)
      ? 'Keep the branch that you want, or write "@if(NAME)" before a declaration or statement and set it with --define NAME'
      : word === 'define'
        ? 'Write a "const" or an "override" in its place'
        : found.groups!.word === undefined
          ? `Say what it stands for with --define ${/\w+/.exec(text)![0]}=VALUE`
          : 'Write what it stands for in its place';
  throw errorAt(
    locate(found.index, text.trimEnd().length),
    `"${text.trim().slice(0, 60)}" is for a preprocessor, and WGSL has none. ${replacement}`,
  );
}

/** wgpu takes subgroup functions with no `enable` line, and does not check their uniformity. Browsers need both said. */
function withSubgroups(linked: Linked): Linked {
  const { code } = linked;
  const calls = code.match(/\b(?:subgroup|quad)[A-Z]\w*(?=\s*\()/g) ?? [];
  const isBuiltIn = (name: string) => stdFn(name) && !new RegExp(`\\bfn\\s+${name}\\b`).test(code);
  const needsLine = calls.some(isBuiltIn) || /@builtin\s*\(\s*(num_)?subgroup/.test(code);
  if (!needsLine || /\benable\b[^;]*\bsubgroups\b/.test(code)) return linked;
  const diagnostic = code.includes('subgroup_uniformity') ? '' : 'diagnostic(off, subgroup_uniformity); ';
  return splice(linked, [{ offset: 0, text: `enable subgroups; ${diagnostic}` }]);
}

/** wesl 0.7.31 prints `- -a` as `--a`. A real decrement is followed by `;` or `)`. */
function partMinuses(linked: Linked): Linked {
  const minuses = [...linked.code.matchAll(/-(?=-+[^-;)\s])/g)];
  return splice(
    linked,
    minuses.map(({ index }) => ({ offset: index + 1, text: ' ' })),
  );
}

/**
 * The module that linking starts from. Where the `package::` imports of the main file's top folder are found only
 * under that folder, it is a package of its own name, as each of an engine's crates is.
 */
function rootModuleOf({ main, files }: Sources): string {
  const folder = main.slice(0, main.indexOf('/') + 1);
  const asked = Object.entries(files)
    .filter(([file]) => folder && file.startsWith(folder))
    .flatMap(([, text]) => withoutComments(text).match(/\bpackage::[\w:]*(?:\s*\{[^;]*)?/g) ?? [])
    .flatMap((path) => modulesNamedIn('', path));
  const isUnder = (root: string) =>
    asked.some((module) => ['wesl', 'wgsl'].some((ending) => `${root}${module}.${ending}` in files));
  return modulePathOf(main).slice(isUnder(folder) && !isUnder('') ? 'package::'.length : 0);
}

/** `file` is the one that asks for `path`. */
function notDeclared(path: string[], file: string, { files, defines }: Sources): string {
  const module = path.slice(0, -1).join('::');
  if (module === 'constants')
    return `The host gives ${path.join('::')} its value: add --define ${path[1]}=VALUE`;
  const meant = modulesNamedIn(file, `${module}::any`).map(modulePathOf);
  const isMeant = (other: string) =>
    modulePathOf(other).endsWith(`::${path.at(-2)}`) && meant.includes(modulePathOf(other));
  const home = module ? Object.keys(files).find(isMeant) : file;
  if (home === undefined)
    return `There is no module ${module}. Drop its file on the page, or name the folder above it with --include`;
  const flags = unsetFlags([files[home]], defines).join(', ');
  return `"${path.join('::')}" is not declared${flags && `. It may need one of the @if flags that are off (--define NAME): ${flags}`}`;
}

/** Plain WGSL is kept as it is written. Only a program with imports or conditions is printed anew by the linker. */
export async function linkSources(sources: Sources, keepComments = false): Promise<Linked> {
  const { main, defines = {}, translated } = sources;
  if (translated) return linkTranslated(main, translated);
  const conditions = mapValues(defines, (value) => !/^(0|false)$/i.test(value));
  const files = immediatesAsUniforms(
    mapValues(sources.files, (text, file) =>
      withDefines(settleConditionBlocks(file, text, conditions), defines),
    ),
  );
  for (const [file, text] of Object.entries(files)) refusePreprocessor(unlinked(file, text));
  const plain = unlinked(main, files[main]);
  if (!needsLinker(plain.code)) return keepComments ? { ...plain, code: files[main] } : withSubgroups(plain);

  const fileAt = (path: string | undefined) => {
    // The linker gives every file the ending .wesl.
    const module = modulePathOf(path?.replace(/^\.\//, '') ?? main);
    return Object.keys(files).find((known) => modulePathOf(known) === module) ?? main;
  };
  const place = (path: string | undefined, offset: number, length?: number) =>
    placeIn(fileAt(path), files[fileAt(path)], offset, length);
  const errors = (found: { path: string; start: number; end: number; message: string }[]) =>
    new ProgramError(
      found.slice(0, MOST_PROBLEMS).map(({ path, start, end, message }) => ({
        ...place(path, start, end - start),
        severity: 'error',
        message,
      })),
    );

  try {
    // A top folder is also a package of that name, and `constants` is WESL's module of the host's values.
    const modules = Object.entries(files).flatMap(([file, text]) => [
      [modulePathOf(file), text],
      [modulePathOf(file).slice('package::'.length), text],
    ]);
    const constants = Object.entries(defines).map(([name, value]) => `const ${name} = ${value};`);
    modules.push(['constants', constants.join('\n')]);
    const resolver = new RecordResolver(Object.fromEntries(modules), { keepComments });
    const rootModuleName = rootModuleOf(sources);
    const rootAst = resolver.resolveModule(rootModuleName)!;
    // Unknown names are gathered first: the linker stops at one, and in a browser it reports that through eval.
    const { unbound = [] } = bindIdents({ rootAst, resolver, conditions, accumulateUnbound: true });
    if (unbound.length > 0) {
      throw errors(
        unbound.map(({ path, srcModule, start, end }) => ({
          path: srcModule.debugFilePath,
          start,
          end,
          message: notDeclared(path, fileAt(srcModule.debugFilePath), sources),
        })),
      );
    }
    const { dest, sourceMap } = await link({ resolver, conditions, rootModuleName });
    const originOf = withExactPlaces(dest, files, (offset) => {
      const { src, position } = sourceMap.destToSrc(offset);
      return { file: fileAt(src.path), offset: position };
    });
    const linked: Linked = {
      code: dest,
      locate(offset, length) {
        const origin = originOf(offset);
        return placeIn(origin.file, files[origin.file], origin.offset, length);
      },
    };
    return withSubgroups(partMinuses(linked));
  } catch (error) {
    if (error instanceof ProgramError) throw error;
    if (!(error instanceof WeslParseError)) throw unreadable(place(main, 0), error);
    throw errors(error.diagnostics.map((diagnostic) => ({ ...diagnostic, path: error.src.debugFilePath })));
  }
}

/** What wesl threw, as a fault of the program. */
export function unreadable(place: Place, error: unknown): ProgramError {
  if (error instanceof ProgramError) return error;
  const tooDeep = /call stack|too much recursion/.test(messageOf(error).slice(0, 200));
  return errorAt(
    place,
    tooDeep ? 'An expression or a chain of declarations is too long to be read' : messageOf(error),
  );
}
