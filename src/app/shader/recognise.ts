import { withoutComments } from '../../core/comments';
import { languageOfName } from '../../core/shader';

// Tells shaders from other text and files. This loads with the page, so it parses nothing.

/** The endings of files that shaders include, but that are no shader themselves. */
const INCLUDED = /\.(h|hpp|inc|inl|hlsli|hlslinc|cginc|fxh|ush|glslinc|glsli|glslh|slangh)$/i;

/** What marks an entry point, with the file ending of its language. The first that is found decides. */
const SIGNS: [RegExp, string][] = [
  [/@(compute|workgroup_size)\b/, 'wgsl'],
  [/\bvoid\s+mainImage\s*\(/, 'glsl'],
  [/\blocal_size_x(_id)?\s*=/, 'comp'],
  [/\[shader\("compute"\)\]/, 'slang'],
  [/\bnumthreads\s*\(/i, 'hlsl'],
  [/^[ \t]*#version\s+\d+[^]*?\bvoid\s+main\s*\(/m, 'frag'],
];

const ENTRY_NAME = /(?:@compute\b[^{;]{0,300}?\bfn|\bnumthreads\b[^{;]{0,300}?\bvoid)\s+(\w+)/gi;

export function isSourceName(name: string): boolean {
  return languageOfName(name) !== undefined || INCLUDED.test(name);
}

/** The file ending that suits a text with an entry point. Any other text has none. */
export function endingOf(text: string): string | undefined {
  const code = withoutComments(text);
  return SIGNS.find(([sign]) => sign.test(code))?.[1];
}

/** The names of the compute entry points that a text writes out, in a language that names them. */
export function entryPointsIn(text: string): string[] {
  return [...withoutComments(text).matchAll(ENTRY_NAME)].map(([, name]) => name);
}
