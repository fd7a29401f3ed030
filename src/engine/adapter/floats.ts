import { ulpDistance } from '../../core/compare';
import { createField, type Field } from '../../core/field';
import { fma } from '../../core/float';
import { halfToNumber } from '../../core/half';
import { randomSource } from '../../core/numbers';
import { hex } from '../../core/text';
import { Runner } from '../runner';
import type { GpuJob } from '../../core/gpuJob';
import { oneFile } from '../../core/sources';
import source from './floats.wgsl?raw';

export interface Finding {
  expression: string;
  result: string;
}

export const PROBE_INPUTS = 65536;

/** Measures how this device's floats stray from IEEE 754. */
export async function probeFloats(device: GPUDevice): Promise<Finding[]> {
  const random = randomSource(754);
  const operands = createField('f32', [PROBE_INPUTS, 3]);
  // Far from overflow and from subnormals. The addend is negative, so that cancellation shows up a rounded product.
  operands.data.set(operands.data.map((_, index) => (index % 3 === 2 ? -1 : 1) * 2 ** (8 * random() - 4)));
  const floats = { dtype: 'f32', shape: [PROBE_INPUTS] } as const;
  const job: GpuJob = {
    sources: oneFile('probe/floats.wgsl', source),
    inputs: { operands, edges: createField('f32', [3], [NaN, 2 ** -140, 70000]) },
    outputs: {
      fma: floats,
      multiplyAdd: floats,
      reciprocal: floats,
      quotient: floats,
      root: floats,
      edges: { dtype: 'u32', shape: [3] },
    },
    values: { count: PROBE_INPUTS },
  };
  const runner = new Runner(device);
  const got = await runner.run(job).finally(() => runner.destroy());

  // A double has over twice an f32's digits, so rounding its quotient or root again gives the right f32.
  const exact = (operation: (a: number, b: number, c: number) => number) => {
    const { data } = operands;
    const at = (_: unknown, row: number) => operation(data[3 * row], data[3 * row + 1], data[3 * row + 2]);
    return createField('f32', floats.shape, Array.from({ length: PROBE_INPUTS }, at));
  };
  const [fused, unfused] = [exact(fma), exact((a, b, c) => Math.fround(a * b) + c)];
  const [nanDiffers, subnormalCounts, packed] = got.edges.data;
  return Object.entries({
    'fma(a, b, c)': describeFusing(got.fma, fused, unfused),
    'a * b + c': describeFusing(got.multiplyAdd, fused, unfused),
    '1 / x': describeRounding(
      got.reciprocal,
      exact((a) => 1 / a),
    ),
    'x / y': describeRounding(
      got.quotient,
      exact((a, b) => a / b),
    ),
    'sqrt(x)': describeRounding(got.root, exact(Math.sqrt)),
    'x != x for a NaN': String(nanDiffers === 1),
    'a subnormal f32 > 0': String(subnormalCounts === 1),
    'pack2x16float(70000)': `${hex(packed, 4)}, which is ${halfToNumber(packed)}`,
  }).map(([expression, result]) => ({ expression, result }));
}

/** Rounded down, so that 100% means every one. */
function percent(count: number, total: number): string {
  return `${Math.floor((1000 * count) / total) / 10}%`;
}

/** Judges by the inputs on which one rounding and two give different answers. */
export function describeFusing(got: Field, fused: Field, unfused: Field): string {
  const telling = [...got.data.keys()].filter((index) => fused.data[index] !== unfused.data[index]);
  const [asFused, asUnfused] = [fused, unfused].map(
    ({ data }) => telling.filter((index) => got.data[index] === data[index]).length,
  );
  if (asFused === telling.length) return 'fused';
  if (asUnfused === telling.length) return 'not fused';
  return `fused in ${percent(asFused, telling.length)}, not fused in ${percent(asUnfused, telling.length)}`;
}

export function describeRounding(got: Field, exact: Field): string {
  const distances = [...got.data.keys()].map(ulpDistance(got, exact));
  const worst = distances.reduce((most, distance) => Math.max(most, distance));
  const share = percent(distances.filter((distance) => distance === 0).length, distances.length);
  return `${share} correctly rounded${worst > 0 ? `, at worst ${worst} ULP off` : ''}`;
}
