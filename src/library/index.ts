// What `import … from 'texelscope'` gives. docs/library.md describes it. Its types name nothing of ours beyond
// fields, reports and InputError, so the insides stay free to change; tsconfig.library.json lists the files that they need.

export { InputError } from '../core/errors.js';
export type { Dtype, Field, Fields } from '../core/field.js';
export type * from '../core/reports.js';
export { compare, type Tolerance, type Verdict } from './compare.js';
export { Engine, type Speedup, type Timing } from './engine.js';
export { decodeFile, type FileInput, type ImportOptions } from './fields.js';
export type { Reference, ReferenceVerdict, Trial } from './reference.js';
export { createJob, type Inference, type Job, type JobRequest, type ShaderOptions } from './job.js';
