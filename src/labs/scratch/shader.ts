import type { FnElem } from 'wesl/core';
import { checkedDirectiveLines, followsFirstRules, type DirectiveLine } from '../../core/directiveLines';
import { InputError } from '../../core/errors';
import { alike, memo } from '../../core/memo';
import { placeIn, type Place } from '../../core/problems';
import { checkSourceLengths, type Sources } from '../../core/sources';
import type { Translation } from '../../core/translation';
import { linkSources, unlinked } from '../../engine/program/link';
import { computeFunctions, reflectConstants, type Constants } from '../../engine/program/reflect';
import { Syntax } from '../../engine/program/syntax';
import type { Translated } from './translated';

/** A program's text, read as far as it goes. It may be half typed. */
export interface Shader {
  /** The WGSL that the engine gets, and the set-up beside it. */
  sources: Sources;
  /** Present for another language. */
  translation?: Translation;
  syntax: Syntax;
  /** Those of the main file and of the set-up. */
  lines: DirectiveLine[];
  entryPoints: Map<string, FnElem>;
  constants: Constants;
  /** The code came in a link of the first release, and must give what it gave then. */
  firstRules: boolean;
  /** The user brought it, as opposed to editing a template. */
  isOwn: boolean;
  /** The top of the main file. */
  place: Place;
  /** The first thing that could not be read. */
  fault?: unknown;
}

/** Runs `read`, and keeps the first refusal in `holder` in place of throwing it. */
export function tolerate<T>(holder: { fault?: unknown }, read: () => T): T | undefined {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof InputError)) throw error;
    holder.fault ??= error;
    return undefined;
  }
}

/** Kept apart from the set-up, so that a change of set-up parses nothing. */
const readCode = memo(
  async (sources: Sources): Promise<Pick<Shader, 'syntax' | 'constants' | 'fault'>> => {
    const { main, files } = sources;
    const read: { fault?: unknown } = {};
    tolerate(read, () => checkSourceLengths(files));
    // Where the imports fail, the main file alone still gives its controls.
    const linked = read.fault
      ? unlinked(main, '')
      : await linkSources(sources).catch((error: unknown) => {
          read.fault = error;
          return unlinked(main, files[main]);
        });
    const syntax = tolerate(read, () => new Syntax(linked.code, linked.locate)) ?? new Syntax('');
    return { syntax, constants: reflectConstants(syntax), fault: read.fault ?? syntax.fault };
  },
  6,
  alike,
);

export const readShader = memo(
  async ({ sources, translation, fault: untranslated }: Translated, isOwn: boolean): Promise<Shader> => {
    const { main, files, defines, setup, translated } = sources;
    const { fault, ...code } = await readCode({ main, files, defines, translated, edited: true });
    const shader: Shader = {
      ...code,
      sources,
      isOwn,
      lines: [],
      entryPoints: new Map(computeFunctions(code.syntax).map((fn) => [fn.name.ident.originalName, fn])),
      firstRules: followsFirstRules(setup),
      place: placeIn(main, '', 0),
      translation,
      fault: untranslated ?? fault,
    };
    shader.lines = tolerate(shader, () => checkedDirectiveLines(main, files[main], setup)) ?? [];
    return shader;
  },
  6,
  alike,
);

/** A directive that nobody wrote. */
export function inferredLine(words: string, place: Place): DirectiveLine {
  return { words, keyword: words.split(' ')[0], place, inferred: true };
}
