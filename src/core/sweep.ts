import type { NumberParam, Params, ParamValue, SettledSpec } from './params';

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
    return tidy(spec, value);
  });
  return [...new Set(values)];
}

function tidy({ integer }: SettledSpec<NumberParam<Params>>, value: number): number {
  return (integer ? Math.round(value) : Number(value.toPrecision(9))) + 0;
}

/**
 * The part of a slider's range that a lab accepts, given its other parameters. An end that it refuses, as Canny does a
 * low threshold above the high one, is moved by bisection towards `present`.
 */
export function acceptedRange(
  spec: SettledSpec<NumberParam<Params>>,
  present: number,
  accepts: (value: number) => boolean,
): [number, number] {
  const { min, max } = spec.slider ?? spec;
  const step = spec.slider?.step ?? (spec.integer ? 1 : (max - min) / 1000);
  const furthestTowards = (end: number) => {
    if (accepts(end)) return end;
    const after = (steps: number) => tidy(spec, present + Math.sign(end - present) * steps * step);
    let [good, bad] = [0, Math.ceil(Math.abs(end - present) / step)];
    while (bad - good > 1) {
      const middle = Math.floor((good + bad) / 2);
      if (accepts(after(middle))) good = middle;
      else bad = middle;
    }
    return after(good);
  };
  return [furthestTowards(min), furthestTowards(max)];
}
