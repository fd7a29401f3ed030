import type { ParamValue, SettledSpec } from './params';

const STEPS = 9;

/** Every value of a switch or a choice, or up to nine across a number's range: by default that of its slider. */
export function sweepValues(spec: SettledSpec, range?: [number, number]): ParamValue[] {
  if (spec.kind === 'boolean') return [false, true];
  if (spec.kind === 'choice') return spec.options.map(({ value }) => value);
  if (spec.kind === 'list') return [];
  const { min, max } = spec.slider ?? spec;
  const [from, to] = range ?? [min, max];
  const values = Array.from({ length: STEPS }, (_, step) => {
    const value = (from * (STEPS - 1 - step) + to * step) / (STEPS - 1);
    return (spec.integer ? Math.round(value) : Number(value.toPrecision(9))) + 0;
  });
  return [...new Set(values)];
}
