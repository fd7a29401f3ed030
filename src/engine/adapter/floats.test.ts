import { expect, it } from 'vitest';
import { createField } from '../../core/field';
import { testGpu } from '../../testing/gpu';
import { describeFusing, describeRounding, probeFloats } from './floats';

const gpu = testGpu();
const floats = (...values: number[]) => createField('f32', [values.length], values);

it("finds answers that WGSL's accuracy rules allow", async () => {
  const results = (await probeFloats(gpu.runner.device)).map(({ result }) => result);
  for (const result of results.slice(0, 2)) expect(result).toMatch(/^(not )?fused$/);
  for (const result of results.slice(2, 5))
    expect(result).toMatch(/% correctly rounded(, at worst [1-4] ULP off)?$/);
  expect(results.slice(5).join()).toMatch(/^(true|false),(true|false),0x[0-9a-f]{4}, which is /);
});

it('judges fusing only by the inputs that tell', () => {
  const [fused, unfused] = [floats(1, 2, 3), floats(1, 20, 30)];
  expect(describeFusing(fused, fused, unfused)).toBe('fused');
  expect(describeFusing(unfused, fused, unfused)).toBe('not fused');
  expect(describeFusing(floats(1, 2, 30), fused, unfused)).toBe('fused in 50%, not fused in 50%');
});

it('gives the share of exact results, and the worst miss', () => {
  expect(describeRounding(floats(1, 1 + 2 ** -22, 2), floats(1, 1, 2))).toBe(
    '66.6% correctly rounded, at worst 2 ULP off',
  );
});
