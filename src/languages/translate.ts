import type { Progress } from './compilers/download';
import { fromGlsl } from './glsl';
import { glslToWgsl } from './glslToWgsl';
import { fromHlsl } from './hlsl';
import { textOf } from './listing';
import { fromShadertoy } from './shadertoy';
import type { Translation, TranslationRequest } from '../core/translation';

const FRONT_ENDS = { hlsl: fromHlsl, slang: fromHlsl, glsl: fromGlsl, shadertoy: fromShadertoy };

/** The `/*!` comments that follow declarations. */
function writtenAnnotations(files: Record<string, string>): Record<string, string> {
  const annotated = /\b(\w+)(?:\[\w*\])?[ \t]*(?:[:=][^;\n]*)?;[ \t]*\/\*!(.*?)\*\//g;
  const found = Object.values(files).flatMap((text) => [...text.matchAll(annotated)]);
  return Object.fromEntries(found.map(([, name, annotation]) => [name, annotation.trim()]));
}

/** A `bool` is a `u32` in a WGSL uniform. A name that is declared with no other type gets a checkbox. */
function checkboxes(text: string): Record<string, string> {
  const namesOf = (declaration: RegExp) => [...text.matchAll(declaration)].map(([, name]) => name);
  const numbers = new Set(namesOf(/\b(?:u?int|float|half|dword|[iub]?vec|mat)\w*\s+(?:\w+\s*,\s*)*(\w+)/g));
  const flags = namesOf(/\bbool\s+(\w+)\s*[;:]/g).filter((name) => !numbers.has(name));
  return Object.fromEntries(flags.map((name) => [name, 'toggle = off']));
}

/**
 * Turns a shader into WGSL, on this thread. Throws a ProgramError at the user's own lines.
 *
 *     HLSL, Slang ─ Slang ─┐
 *     GLSL, Shadertoy ─────┴▶ Vulkan's GLSL ─ glslang ▶ SPIR-V ─ spirv/lift.ts ▶ naga ▶ wgsl/assemble.ts
 */
export async function translateHere(request: TranslationRequest, progress?: Progress): Promise<Translation> {
  const shader = await FRONT_ENDS[request.language](request, progress);
  const translation = await glslToWgsl(shader, progress);
  const annotations = {
    ...checkboxes(textOf(shader.source)),
    ...translation.annotations,
    ...writtenAnnotations(request.files),
  };
  return { ...translation, annotations };
}
