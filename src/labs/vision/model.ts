import { defineLab, type Lab } from '../../core/lab';
import { inFolder } from '../lib/files';
import { library } from '../lib/library';
import { canny } from './canny/operation';
import { convert } from './convert/operation';
import { fast } from './fast/operation';
import { intrinsic } from './intrinsic/operation';
import { match } from './match/operation';
import { median } from './median/operation';
import type { Operation, VisionTask } from './operation';
import { visionParams, type Op, type VisionParams } from './params';
import { presets } from './presets';
import { samples } from './samples';
import { track } from './track/operation';
import { warp } from './warp/operation';

const operations: Record<Op, Operation> = {
  intrinsic,
  warpAffine: warp,
  warpPerspective: warp,
  remap: warp,
  scale: warp,
  median3: median,
  canny,
  convert,
  blockMatch: match,
  fastCorners: fast,
  lucasKanade: track,
};

const operationOf = ({ params }: VisionTask) => operations[params.op];

const model = defineLab<VisionParams>({
  id: 'vision',
  params: visionParams,
  files: inFolder('vision', import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true })),
  samples,
  presets,
  inputs: (params) => operations[params.op].inputs(params),
  plan: (task) => operationOf(task).plan(task),
  program: ({ op }, variant) => `vision/${operations[op].family}_${variant}.wgsl`,
  reference: (task) => operationOf(task).reference(task),
  compare: (task, got, expected) => operationOf(task).compare?.(task, got, expected) ?? {},
  panels: (task) => operationOf(task).panels(task),
  locate: (task, texel, space) => operationOf(task).locate?.(task, texel, space),
  // These have no default, so they must outlive the preset or the sample that set them.
  suggest: ({ op, helper, conversion }) => ({
    op,
    ...(op === 'intrinsic' && { helper }),
    ...(op === 'convert' && { conversion }),
  }),
  explain: (task, texel) => operationOf(task).explain(task, texel),
});

/** The lab, with the WGSL of some or all of its families. */
export function withPrograms(globbed: Record<string, string>): Lab {
  return { ...model, files: { ...inFolder('vision', globbed), ...model.files, ...library } };
}
