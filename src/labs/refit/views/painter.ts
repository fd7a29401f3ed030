import type { Field } from '../../../core/field';
import { memo } from '../../../core/memo';
import { mapValues } from '../../../core/records';
import { Memory, type GpuField } from '../../../engine/memory';
import type { Shown } from '../../../viewer/labView';
import { RAMP, toRgba } from '../../../viewer/picture/colours';
import paintSource from './paint.wgsl?raw';
import type { Traced } from './tracer';

export interface Painting {
  traced: Traced;
  trianglesEach: number;
  /** Draws the heat map, up to this many steps, and not the picture. */
  hottest?: number;
  /** Rows of `Outline` in paint.wgsl, and the run whose boxes they name. */
  outlines?: { list: Field; shown: Shown };
}

const PREMULTIPLIED: GPUBlendComponent = {
  operation: 'add',
  srcFactor: 'one',
  dstFactor: 'one-minus-src-alpha',
};

const pipelinesFor = memo((device: GPUDevice) => {
  const module = device.createShaderModule({ label: 'refit views', code: paintSource });
  const targets = [
    {
      format: navigator.gpu.getPreferredCanvasFormat(),
      blend: { color: PREMULTIPLIED, alpha: PREMULTIPLIED },
    },
  ];
  return mapValues({ picture: 'cover', heat: 'cover', line: 'edges' }, (vertex, fragment) =>
    device.createRenderPipeline({
      label: fragment,
      layout: 'auto',
      vertex: { module, entryPoint: vertex },
      fragment: { module, entryPoint: fragment, targets },
      primitive: { topology: fragment === 'line' ? 'line-list' : 'triangle-list' },
    }),
  );
});

/** Draws traced rays on one canvas. */
export class Painter {
  private readonly context: GPUCanvasContext;
  private readonly memory: Memory;

  constructor(
    private readonly device: GPUDevice,
    private readonly canvas: HTMLCanvasElement,
  ) {
    this.memory = new Memory(device);
    this.context = canvas.getContext('webgpu')!;
    this.context.configure({
      device,
      format: navigator.gpu.getPreferredCanvasFormat(),
      alphaMode: 'premultiplied',
    });
  }

  paint(painting: Painting): void {
    const { device, memory } = this;
    const { traced, hottest, outlines } = painting;
    const pipelines = pipelinesFor(device);
    const look = memory.upload('look', this.lookOf(painting));
    const own = (name: string) => traced.run.fields.find(name);
    const encoder = device.createCommandEncoder({ label: 'refit view' });
    const view = this.context.getCurrentTexture().createView();
    const pass = encoder.beginRenderPass({ colorAttachments: [{ view, loadOp: 'clear', storeOp: 'store' }] });

    function draw(
      name: string,
      fields: Record<number, GpuField | undefined>,
      points: number,
      copies = 1,
    ): void {
      const entries = Object.entries({ 0: look, ...fields }).flatMap(([binding, field]) =>
        field ? { binding: Number(binding), resource: { buffer: field.buffer } } : [],
      );
      pass.setPipeline(pipelines[name]);
      pass.setBindGroup(
        0,
        device.createBindGroup({ label: name, layout: pipelines[name].getBindGroupLayout(0), entries }),
      );
      pass.draw(points, copies);
    }

    if (hottest) draw('heat', { 3: own('out_steps') }, 3);
    else
      draw(
        'picture',
        { 1: own('out_hitT'), 2: own('out_hitPrim'), 4: own('in_poses'), 5: own('in_corners') },
        3,
      );
    if (outlines?.list.data.length) {
      const { list, shown } = outlines;
      const boxes = ['nodeBounds', 'quantOrigin', 'quantExp', 'quantBoxes'].map((name, i) => [
        7 + i,
        shown.field(`out_${name}`),
      ]);
      draw(
        'line',
        { 1: own('out_hitT'), 6: memory.upload('outlines', list), ...Object.fromEntries(boxes) },
        24,
        list.shape[0],
      );
    }
    pass.end();
    device.queue.submit([encoder.finish()]);
  }

  destroy(): void {
    this.memory.trim(() => false);
  }

  /** `Look` in paint.wgsl. */
  private lookOf({ traced: { run, camera, size }, trianglesEach, hottest = 1 }: Painting): Field {
    const { eye, forward, right, up } = camera;
    const { width, height } = this.canvas;
    const data = new Float32Array([
      ...eye,
      0,
      ...forward,
      0,
      ...right,
      hottest,
      ...up,
      0,
      0,
      0,
      width,
      height,
      ...RAMP.flatMap(toRgba),
    ]);
    const words = new Uint32Array(data.buffer);
    const { poseCount, vertexCount } = run.compiled.job.values as Record<string, number>;
    words[3] = (poseCount - 1) * vertexCount;
    words[7] = trianglesEach;
    words.set([size.width, size.height], 16);
    return { dtype: 'f32', shape: [data.length], data };
  }
}
