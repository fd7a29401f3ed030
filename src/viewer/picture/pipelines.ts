import { memo } from '../../core/memo';
import type { Meaning } from '../../core/panels';
import paintSource from './paint.wgsl?raw';
import { MEANING_CODES } from './pictureUniforms';
import rangeSource from './range.wgsl?raw';
import texelsSource from './texels.wgsl?raw';

type SurveyStep = 'gather' | 'settle';

/** The pipelines that draw one kind of meaning. Each is built when first used, unless it was built ahead. */
interface Pipelines {
  isAhead?: boolean;
  survey: Partial<Record<SurveyStep, GPUComputePipeline>>;
  paint?: GPURenderPipeline;
  describeSurvey(step: SurveyStep): GPUComputePipelineDescriptor;
  describePaint(): GPURenderPipelineDescriptor;
}

const modulesFor = memo((device: GPUDevice) => ({
  paint: device.createShaderModule({ label: 'paint', code: texelsSource + paintSource }),
  range: device.createShaderModule({ label: 'range', code: texelsSource + rangeSource }),
}));

const pipelinesFor = memo((device: GPUDevice, kind: Meaning['kind']): Pipelines => {
  const { paint, range } = modulesFor(device);
  const constants = { meaning: MEANING_CODES[kind] };
  return {
    survey: {},
    describeSurvey: (entryPoint) => ({
      label: entryPoint,
      layout: 'auto',
      compute: { module: range, entryPoint, constants },
    }),
    describePaint: () => ({
      label: 'paint',
      layout: 'auto',
      vertex: { module: paint },
      fragment: { module: paint, constants, targets: [{ format: navigator.gpu.getPreferredCanvasFormat() }] },
    }),
  };
}, 8);

export function surveyPipeline(device: GPUDevice, { kind }: Meaning, step: SurveyStep): GPUComputePipeline {
  const pipelines = pipelinesFor(device, kind);
  return (pipelines.survey[step] ??= device.createComputePipeline(pipelines.describeSurvey(step)));
}

export function paintPipeline(device: GPUDevice, { kind }: Meaning): GPURenderPipeline {
  const pipelines = pipelinesFor(device, kind);
  return (pipelines.paint ??= device.createRenderPipeline(pipelines.describePaint()));
}

/** Builds in the background, side by side. Pipelines that are built when first used hold up the GPU one after another. */
export function buildAhead(device: GPUDevice, { kind }: Meaning): void {
  const pipelines = pipelinesFor(device, kind);
  if (pipelines.isAhead) return;
  pipelines.isAhead = true;
  const steps: SurveyStep[] = kind === 'category' ? [] : ['gather', 'settle'];
  void Promise.allSettled([
    device.createRenderPipelineAsync(pipelines.describePaint()).then((built) => (pipelines.paint ??= built)),
    ...steps.map((step) =>
      device
        .createComputePipelineAsync(pipelines.describeSurvey(step))
        .then((built) => (pipelines.survey[step] ??= built)),
    ),
  ]);
}
