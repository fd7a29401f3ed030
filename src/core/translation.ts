import type { Dtype } from './field';
import type { Place } from './problems';
import type { Language } from './shader';

// What goes to src/languages and what comes back. Both cross to a worker, so they hold only data.

export type OtherLanguage = Exclude<Language, 'wgsl'>;

export interface TranslationRequest {
  language: OtherLanguage;
  main: string;
  /** The main file and its includes, by path. */
  files: Record<string, string>;
  /** The entry points that are to run. With none, the shader must have only one. */
  entries?: string[];
  defines?: Record<string, string>;
  /** The outputs that the set-up declares. An image that names no format takes that of its output. */
  outputs?: Record<string, { dtype: Dtype; channels: number }>;
}

export interface Translation {
  /** Its storage buffers are declared with the byte layout of the shader's own API. */
  wgsl: string;
  /** For each line of `wgsl`, the user's line that it came from, if any. */
  origins: (Place | undefined)[];
  /** The user's names for the variables and entry points that WGSL has to call something else. */
  userNames: Record<string, string>;
  /** For each uniform: by the offset of each of its numbers in the WGSL, where a capture from the shader's own API has it. */
  capturedOffsets: Record<string, Record<number, number>>;
  /** Images that WebGPU cannot hold as the shader uses them. `wgsl` declares each as a buffer of its texels. */
  bufferImages: Record<string, { format: string; view: '1d' | '2d' | '2d-array' | '3d' }>;
  /** The annotations of uniform members, by name. */
  annotations: Record<string, string>;
  /** Directives that the language implies. The user's own take their place. */
  setup: string[];
  /** What the user should know of how the shader is run. */
  notes: string[];
}

/** The name under which the generated WGSL of a main file is shown. */
export function generatedFileOf(main: string): string {
  return `${main}.wgsl`;
}
