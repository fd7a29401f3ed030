import type { FnElem } from 'wesl/core';
import { checkedDirectiveLines, followsFirstRules, type DirectiveLine } from '../../core/directiveLines';
import { InputError } from '../../core/errors';
import { alike, memo } from '../../core/memo';
import { placeIn, type Place, type Problem } from '../../core/problems';
import { checkSourceLengths, type Sources } from '../../core/sources';
import type { Translation } from '../../core/translation';
import { linkAsWgpuReads } from '../../engine/program/lenientLink';
import { linkSources, unlinked, type Linked } from '../../engine/program/link';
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
  /** Where the code follows wgpu's rules, and not WGSL's. */
  warnings: Problem[];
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

/** Faults that the parser lets pass, and that wgpu does too, need an atomic or a literal near the largest f32. */
const MAY_BE_FOR_WGPU = /\batomic\s*<|e\+?38/i;

/** Kept apart from the set-up, so that a change of set-up parses nothing. */
const readCode = memo(
  async (sources: Sources): Promise<Pick<Shader, 'syntax' | 'constants' | 'warnings' | 'fault'>> => {
    const { main, files } = sources;
    const read: { fault?: unknown } = {};
    const parse = ({ code, locate }: Linked) => {
      const syntax = tolerate(read, () => new Syntax(code, locate)) ?? new Syntax('');
      return { syntax, constants: reflectConstants(syntax), fault: read.fault ?? syntax.fault, warnings: [] };
    };
    tolerate(read, () => checkSourceLengths(files));
    if (read.fault) return parse(unlinked(main, ''));
    // Where the imports fail, the main file alone still gives its controls.
    const linked = await linkSources(sources).catch((error: unknown) => {
      read.fault = error;
      return unlinked(main, files[main]);
    });
    const asWritten = parse(linked);
    const respelled =
      (asWritten.fault || MAY_BE_FOR_WGPU.test(linked.code)) && (await linkAsWgpuReads(sources));
    if (!respelled) return asWritten;
    read.fault = undefined;
    return { ...parse(respelled), warnings: respelled.warnings };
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
