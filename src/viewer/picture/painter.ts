import { roundUp } from '../../core/numbers';
import { readBytes } from '../../engine/readback';
import { lookWords, pictureWords, type Look } from './pictureUniforms';
import { paintPipeline, surveyPipeline } from './pipelines';
import type { Source } from './source';

/** What a picture holds. */
export interface Survey {
  range: [number, number];
  /** A bit for each kind of texel in it. */
  kinds: number;
}

/** `Survey` in range.wgsl: five words and the histogram. */
const SURVEY_BYTES = 4 * (5 + 1024);
const GATHER_GROUPS = 64;
/** Well above the 100 ms that Firefox takes to say that any work is done. */
const BEHIND_MS = 200;

/** Draws fields on one canvas, straight from GPU memory. It owns its few small buffers. */
export class Painter {
  private readonly context: GPUCanvasContext;
  private readonly picture: GPUBuffer;
  private readonly look: GPUBuffer;
  private readonly found: GPUBuffer;
  /** Pictures that the GPU has yet to finish. */
  private drawing = 0;
  private behind = false;
  private waiting?: [Source, Look];

  constructor(
    readonly device: GPUDevice,
    canvas: HTMLCanvasElement,
  ) {
    const { UNIFORM, STORAGE, COPY_SRC, COPY_DST } = GPUBufferUsage;
    this.context = canvas.getContext('webgpu')!;
    this.context.configure({
      device,
      format: navigator.gpu.getPreferredCanvasFormat(),
      alphaMode: 'premultiplied',
    });
    this.picture = device.createBuffer({ label: 'picture', size: 80, usage: UNIFORM | COPY_DST });
    this.look = device.createBuffer({ label: 'look', size: 512, usage: UNIFORM | COPY_DST });
    this.found = device.createBuffer({
      label: 'survey',
      size: SURVEY_BYTES,
      usage: STORAGE | COPY_SRC | COPY_DST,
    });
  }

  /** Finds one range for all `sources`, so that pictures which are compared share their colours. */
  survey(sources: Source[]): void {
    for (const source of sources) {
      const gather = surveyPipeline(this.device, source.meaning, 'gather');
      const settle = surveyPipeline(this.device, source.meaning, 'settle');
      const encoder = this.device.createCommandEncoder({ label: 'survey' });
      if (source === sources[0]) encoder.clearBuffer(this.found);
      const pass = encoder.beginComputePass();
      pass.setPipeline(gather);
      pass.setBindGroup(0, this.bind(gather, source));
      pass.dispatchWorkgroups(GATHER_GROUPS);
      pass.setPipeline(settle);
      const entries = [{ binding: 2, resource: { buffer: this.found } }];
      pass.setBindGroup(0, this.device.createBindGroup({ layout: settle.getBindGroupLayout(0), entries }));
      pass.dispatchWorkgroups(1);
      pass.end();
      this.device.queue.submit([encoder.finish()]);
    }
  }

  async readSurvey(): Promise<Survey> {
    const { buffer } = await readBytes(this.device, 12, (encoder, staging) =>
      encoder.copyBufferToBuffer(this.found, 0, staging, 0, 12),
    );
    const [low, high] = new Float32Array(buffer);
    return { range: [low, high], kinds: new Uint32Array(buffer)[2] };
  }

  /** While the GPU is far behind, only the latest picture waits for it. */
  draw(source: Source, look: Look): void {
    this.waiting = this.behind && this.drawing > 0 ? [source, look] : undefined;
    if (this.waiting) return;
    const since = performance.now();
    this.paint(source, look);
    this.drawing++;
    void this.device.queue.onSubmittedWorkDone().finally(() => {
      this.drawing--;
      this.behind = performance.now() - since > BEHIND_MS;
      if (this.waiting) this.draw(...this.waiting);
    });
  }

  destroy(): void {
    this.waiting = undefined;
    for (const buffer of [this.picture, this.look, this.found]) buffer.destroy();
    this.context.unconfigure();
  }

  private paint(source: Source, look: Look): void {
    const paint = paintPipeline(this.device, source.meaning);
    const { canvas } = this.context;
    const side = (cssPixels: number) =>
      Math.min(
        this.device.limits.maxTextureDimension2D,
        Math.max(1, Math.round(cssPixels * look.pixelRatio)),
      );
    const [width, height] = [side(look.projection.box.width), side(look.projection.box.height)];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });

    this.device.queue.writeBuffer(this.look, 0, lookWords(source, look));
    const encoder = this.device.createCommandEncoder({ label: 'paint' });
    const view = this.context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });
    pass.setPipeline(paint);
    pass.setBindGroup(0, this.bind(paint, source, this.look));
    pass.draw(3);
    pass.end();
    this.device.queue.submit([encoder.finish()]);
  }

  private bind(pipeline: GPUPipelineBase, source: Source, ...more: GPUBuffer[]): GPUBindGroup {
    this.device.queue.writeBuffer(this.picture, 0, pictureWords(source));
    const buffer = source.buffer();
    const field = { buffer, size: Math.min(buffer.size, roundUp(source.byteLength, 4)) };
    const resources = [
      { buffer: this.picture },
      field,
      ...[this.found, ...more].map((other) => ({ buffer: other })),
    ];
    const entries = resources.map((resource, binding) => ({ binding, resource }));
    return this.device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries });
  }
}
