import type { ShaderChoices } from '../core/document';
import type { Fields } from '../core/field';
import { createJob, type Job } from '../core/job';
import type { Params } from '../core/params';
import { loadLab } from '../labs';

export interface OwnShaderRun extends ShaderChoices {
  inputs?: Fields;
  params?: Params;
  /** The files that it imports. */
  files?: Record<string, string>;
}

/** A user's shader, as the file `own.wgsl` unless `main` names another, with its data and its set-up. */
export async function ownShaderJob(text: string, run: OwnShaderRun = {}): Promise<Job> {
  const { inputs = {}, params = {}, files, main = 'own.wgsl', ...choices } = run;
  const code = { params, edits: { [main]: text, ...files }, shader: { main, ...choices } };
  return createJob(await loadLab('scratch', code), { ...code, inputs });
}

/** Declares variables, such as "var<storage> a: array<f32>", with a binding each. */
export function bound(...variables: string[]): string {
  return variables.map((variable, index) => `@group(0) @binding(${index}) ${variable};\n`).join('');
}

/** An entry point that has its global id as `id`. */
export function entry(body: string, size = '4', name = 'main'): string {
  return `@compute @workgroup_size(${size}) fn ${name}(@builtin(global_invocation_id) id: vec3u) { ${body} }\n`;
}
