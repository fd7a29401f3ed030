import { expect, it } from 'vitest';
import { inWgsl, markIn } from '../app/debug/watchInSource';
import { runWatch } from '../engine/probes/watch';
import { testGpu } from '../testing/gpu';
import { floats, valuesOf } from '../testing/otherLanguages';
import { ownShaderJob } from '../testing/ownShader';

const gpu = testGpu();

const CODE = `float twice(float x) { return 2.0 * x; }
ENTRY {
  float sum = 1, unused = a[id.x] + 5.0;
  for (int k = 0; k < 2; k++)
    if (k >= 0) sum += twice(a[id.x]);
  b[id.x] = sum;
}`;

const SHADERS = {
  'own.hlsl': `StructuredBuffer<float> a; RWStructuredBuffer<float> b;\n${CODE.replace('ENTRY', '[numthreads(2, 1, 1)] void main(uint3 id : SV_DispatchThreadID)')}`,
  'own.comp': `#version 450\n#define id gl_GlobalInvocationID\nlayout(local_size_x = 2) in;
    readonly buffer A { float a[]; }; buffer B { float b[]; };\n${CODE.replace('ENTRY', 'void main()')}`,
};

it.each(Object.entries(SHADERS))('watches %s in its own lines', async (main, text) => {
  const job = await ownShaderJob(text, { main, inputs: { a: floats([3, 10]) } });
  /** The values in the second invocation of what starts with `words`. `selected` of their characters are selected. */
  const watch = async (words: string, selected = 0) => {
    const at = text.indexOf(words);
    const span = markIn(text, main, { start: at, end: at + selected }, job.sources.translated!.request);
    const watched = await runWatch(gpu.runner, ...(await inWgsl(job, { ...span, file: main })), () => ({
      x: 1,
      y: 0,
    }));
    return valuesOf(watched.recorded!.trace!.values);
  };
  expect(await watch('sum = 1')).toEqual([1]);
  expect(await watch('unused')).toEqual([15]);
  expect(await watch('sum +=')).toEqual([21, 41]);
  expect(await watch('twice(a')).toEqual([20, 20]);
  expect(await watch('x) {')).toEqual([10, 10]);
  expect(await watch('k < 2', 5)).toEqual([1, 1, 0]);
  expect(await watch('b[id.x] =')).toEqual([41]);
  await expect(watch('for (', 5)).rejects.toThrow('Select a whole expression');
});
