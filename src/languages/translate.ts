import type { Progress } from './compilers/download';
import { fromGlsl } from './glsl';
import { glslToWgsl } from './glslToWgsl';
import { fromHlsl } from './hlsl';
import { fromShadertoy } from './shadertoy';
import type { Translation, TranslationRequest } from '../core/translation';

const FRONT_ENDS = { hlsl: fromHlsl, slang: fromHlsl, glsl: fromGlsl, shadertoy: fromShadertoy };

/** The `/*!` comments that follow declarations. */
function writtenAnnotations(files: Record<string, string>): Record<string, string> {
  const annotated = /\b(\w+)(?:\[\w*\])?[ \t]*(?:[:=][^;\n]*)?;[ \t]*\/\*!(.*?)\*\//g;
  const found = Object.values(files).flatMap((text) => [...text.matchAll(annotated)]);
  return Object.fromEntries(found.map(([, name, annotation]) => [name, annotation.trim()]));
}

/**
 * Turns a shader into WGSL, on this thread. Throws a ProgramError at the user's own lines.
 *
 *     HLSL, Slang ─ Slang ─┐
 *     GLSL, Shadertoy ─────┴▶ Vulkan's GLSL ─ glslang ▶ SPIR-V ─ spirv/lift.ts ▶ naga ▶ wgsl/assemble.ts
 */
export async function translateHere(request: TranslationRequest, progress?: Progress): Promise<Translation> {
  const shader = await FRONT_ENDS[request.language](request, progress);
  return glslToWgsl(
    { ...shader, annotations: { ...shader.annotations, ...writtenAnnotations(request.files) } },
    progress,
  );
}
