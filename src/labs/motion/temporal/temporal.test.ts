import { describe, expect, it } from 'vitest';
import { createField } from '../../../core/field';
import { numberToHalf } from '../../../core/half';
import { createJob } from '../../../core/job';
import type { Params } from '../../../core/params';
import { Memory } from '../../../engine/memory';
import { Runners } from '../../../engine/runners';
import { testGpu } from '../../../testing/gpu';
import lab from '../lab';
import { Accumulator } from '../views/accumulator';
import { reproject } from '../views/reproject';

const gpu = testGpu();

describe('temporal accumulation', () => {
  const inputs = { depth: createField('f32', [8, 8]), geometry: createField('f16', [8, 8, 2]) };

  async function errorsAfter(frames: number, params: Params, edits = {}) {
    const job = createJob(lab, { inputs, edits, params: { renderWidth: 4, renderHeight: 4, ...params } });
    const runners = new Runners(gpu.runner.device);
    const accumulator = new Accumulator(runners);
    await accumulator.reach(job, frames - 1, false);
    const [none, plain, current] = await accumulator.readErrors();
    runners.clear();
    return { none, plain, current };
  }

  it.each([false, true])('ranks the halo over 3×3 over no dilation, with reversedZ %s', async (reversedZ) => {
    const { none, plain, current } = await errorsAfter(16, { reversedZ });
    expect(plain).toBeLessThan(0.95 * none);
    expect(current).toBeLessThan(0.95 * plain);
    expect(current).toBeGreaterThan(0);
  });

  it('gives the 3×3 result when the radius is 1', async () => {
    const { plain, current } = await errorsAfter(3, { maxRadius: 1 });
    expect(current).toBe(plain);
  });

  it("runs the user's code: one that copies its input does as well as no dilation", async () => {
    const copy = `//! pass copy: width * height / 64
      @group(0) @binding(0) var<storage> in_geometry: array<u32>;
      @group(0) @binding(1) var<storage, read_write> out_motion: array<u32>;
      @compute @workgroup_size(64)
      fn copy(@builtin(global_invocation_id) id: vec3u) { out_motion[id.x] = in_geometry[id.x]; }`;
    const { none, plain, current } = await errorsAfter(3, {}, { 'motion/tuned.wgsl': copy });
    expect(current).toBe(none);
    expect(plain).not.toBe(none);
  });
});

describe('reprojection', () => {
  const row = (...values: number[]) => createField('f32', [1, values.length], values);
  // Half as wide as the frames; every pixel was one to the right, which is off screen for the last.
  const vectors = createField('f16', [1, 2, 2], [0.25, 0, 0.25, 0].map(numberToHalf));
  const motion = () => new Memory(gpu.runner.device).upload('motion', vectors);

  it('leaves no residual where the vectors are right, and marks pixels with no history', async () => {
    const frames = { frame: row(2, 4, 8, 9), previousFrame: row(1, 2, 4, 8) };
    const { run, residual, unmoved } = await reproject(gpu.runner, frames, motion);
    const outputs = await gpu.runner.read(run);
    expect([...outputs.reprojected.data]).toEqual([2, 4, 8, 0]);
    expect([...outputs.residual.data]).toEqual([0, 0, 0, -1]);
    expect(residual).toBe(0);
    expect(unmoved).toBeCloseTo(Math.sqrt((1 + 4 + 16) / 3), 5);
  });

  it('refuses frames of different shapes, and names both', async () => {
    await expect(reproject(gpu.runner, { frame: row(1, 2), previousFrame: row(1) }, motion)).rejects.toThrow(
      /f32 \[1, 2\].*f32 \[1, 1\]/,
    );
  });
});
