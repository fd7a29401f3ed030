import { InputError } from './errors';
import type { Dtype } from './field';
import type { Place } from './problems';

// docs/own-shaders.md describes a user's shader and its set-up.

export const languages = ['wgsl', 'hlsl', 'slang', 'glsl', 'shadertoy'] as const;
export type Language = (typeof languages)[number];

const LANGUAGE_BY_ENDING: Record<string, Language | undefined> = {
  wgsl: 'wgsl',
  wesl: 'wgsl',
  hlsl: 'hlsl',
  compute: 'hlsl',
  slang: 'slang',
  glsl: 'glsl',
  comp: 'glsl',
  frag: 'glsl',
};

/** The language that a file's name stands for, or nothing if it is not a shader's name. */
export function languageOfName(name: string): Language | undefined {
  const ending = /\.([a-z]+)$/.exec(name.toLowerCase())?.[1];
  return ending && Object.hasOwn(LANGUAGE_BY_ENDING, ending) ? LANGUAGE_BY_ENDING[ending] : undefined;
}

/** The `file` of a place in the set-up, as opposed to a place in one of the shader's files. */
export const SETUP_FILE = 'set-up';

/** A member of the elements of a buffer of structs. */
export interface ElementMember {
  /** From the element, as in `light.colour`. */
  path: string;
  dtype: Dtype;
  /** Of each of its numbers, from the start of the element. */
  byteOffsets: number[];
}

/** One fact about how a shader is run: a row of the page's table, and a line on the command line. */
export interface SetupRow {
  kind: 'input' | 'output' | 'buffer' | 'sampler' | 'value' | 'pass' | 'note';
  /** The variable, the member's path or the entry point. */
  name: string;
  /** As WGSL writes it. */
  type?: string;
  /**
   * `written`: by a directive or an annotation's control. `given`: by the user's file or value.
   * `missing`: nothing sensible follows, so the run is refused with `text`, and `directive` is the offer.
   */
  origin: 'written' | 'given' | 'inferred' | 'default' | 'missing';
  /** Where its data, shape or value comes from, in words. */
  text: string;
  /** The directive that says the same. Added to the set-up, changed or not, it takes the inference's place. */
  directive?: string;
  place?: Place;
  /** The entry points among which to choose, if a pass is missing for that reason. */
  entries?: string[];
  /** The input that takes a file for it. */
  input?: string;
  /** The parameter that takes a value for it. */
  param?: string;
  /** The field that holds its data, then those of its further mip levels. */
  fields?: string[];
  /** For a buffer of structs. */
  elements?: { byteOffset: number; strideBytes: number; members: ElementMember[] };
}

/** Refuses the first of the names that were `given` for a shader's values or variables which it does not have. */
export function refuseUnknown(shader: string, kind: string, given: string[], known: string[]): void {
  const stray = given.find((name) => !known.includes(name));
  if (stray === undefined) return;
  const others = known.length > 0 ? `they have ${known.join(', ')}` : 'they have none';
  throw new InputError(`${shader}: the passes that run have no ${kind} "${stray}" to set; ${others}`);
}
