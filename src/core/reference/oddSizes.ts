import type { Fields, FieldType } from '../field';
import type { InputSpec } from '../inputs';
import { checkedOutputs, type Job } from '../job';
import { clamp } from '../numbers';
import type { VariableFile } from '../variableFile';

/**
 * Gives a length's replacement, which is never larger: a pass with a fixed number of workgroups then still covers the
 * data. Rows get another than columns, so that a square becomes oblong.
 */
export type Resize = (length: number, isRows: boolean) => number;

const oddUpTo = (length: number) => Math.max(1, Math.floor(length) - 1 + (Math.floor(length) % 2));

export const RESIZES: Resize[] = [
  (length, isRows) => oddUpTo(length - (isRows ? 3 : 1)),
  (length, isRows) => oddUpTo(length * (isRows ? 0.3 : 0.58)),
  (length, isRows) => Math.min(length, isRows ? 5 : 7),
  () => 1,
];

/** A last axis of at most this many elements is taken for channels, and a smaller parameter for no size. */
const MOST_CHANNELS = 4;

function isPicture(field: VariableFile, spec?: InputSpec): boolean {
  return field.picture !== undefined || (spec?.accepts !== undefined && spec.accepts !== 'buffer');
}

/** The axes that count texels or elements, as opposed to channels, layers and the members of a struct. */
function freeAxes({ shape }: FieldType, spec?: InputSpec): number[] {
  const axes = shape.map((_, axis) => axis);
  if (spec?.shape) return axes.filter((axis) => typeof spec.shape![axis] !== 'number');
  if (shape.length === 4) return [1, 2];
  return axes.filter((axis) => axis === 0 || axis < shape.length - 1 || shape[axis] > MOST_CHANNELS);
}

export interface Sizes {
  /** The parameters that state a size, with their new values. */
  params: Record<string, number>;
  /** The same for all that are named as a width or a height, such as those of a smaller frame inside the picture. */
  sides: Record<string, number>;
  /** `columns` is the number of elements in each of a list's structs. */
  shapeOf(name: string, field: VariableFile, columns: number): number[];
}

/** Other sizes for a job's data. Lengths that are equal stay equal, and so does a parameter that states one. */
export function otherSizes(job: Job, fields: Fields, resize: Resize): Sizes {
  const outputs = checkedOutputs(job).map((name) => job.outputs[name]);
  const lists = [...Object.values(fields), ...outputs].filter(({ shape }) => shape.length === 1);
  const lengths = [
    ...Object.entries(fields).flatMap(([name, field]) =>
      freeAxes(field, job.inputSpecs[name]).map((axis) => field.shape[axis]),
    ),
    ...outputs.flatMap((output) => freeAxes(output).map((axis) => output.shape[axis])),
  ];
  const hasPicture = Object.entries(job.inputs).some(([name, field]) =>
    isPicture(field, job.inputSpecs[name]),
  );
  const counts = Object.entries(job.params).flatMap(([name, value]) => {
    const spec = job.lab.params[name];
    const isCount = spec.kind === 'number' && spec.integer && Number(value) > MOST_CHANNELS;
    const isOffered = (spec.used?.(job.params) ?? true) && (spec.shown?.(job.params) ?? true);
    return isCount && isOffered
      ? { name, value: Number(value), min: typeof spec.min === 'number' ? spec.min : 1 }
      : [];
  });
  const resized = ({ name, value, min }: (typeof counts)[number]) =>
    Math.max(min, resize(value, hasPicture && /height|rows/i.test(name)));

  /** The parameters whose product is a list's length, apart from its channels. */
  const factorsOf = (length: number) => {
    const choices = [
      ...counts.map((one) => [one]),
      ...counts.flatMap((one) => counts.map((other) => [one, other])),
    ];
    const channelsWith = (factors: typeof counts) =>
      factors.reduce((rest, { value }) => rest / value, length);
    // Two parameters that are equal are likelier the two sides than one of them squared.
    const distinctFirst = choices.toSorted((a, b) => Number(a[0] === a[1]) - Number(b[0] === b[1]));
    return distinctFirst.find((factors) => [1, 2, 3, 4].includes(channelsWith(factors)));
  };
  const stating = [
    ...counts.filter(({ value }) => lengths.includes(value)),
    ...lists.flatMap(({ shape }) => factorsOf(shape[0]) ?? []),
  ];

  const valuesOf = (chosen: typeof counts) =>
    Object.fromEntries(chosen.map((count) => [count.name, resized(count)]));
  return {
    params: valuesOf(stating),
    sides: valuesOf(counts.filter(({ name }) => /width|height/i.test(name))),
    shapeOf(name, field, columns) {
      const spec = job.inputSpecs[name];
      const { shape } = field;
      if (shape.length === 1) {
        const factors = factorsOf(shape[0]);
        if (factors)
          return [factors.reduce((length, each) => (length / each.value) * resized(each), shape[0])];
        if (!spec?.shape) return [resize(Math.ceil(shape[0] / columns), false) * columns];
      }
      const free = freeAxes(field, spec).filter((axis) => columns === 1 || axis < shape.length - 1);
      return shape.map((length, axis) => {
        if (!free.includes(axis)) return length;
        const extent = spec?.shape?.[axis];
        const other = resize(length, hasPicture && free.length > 1 && axis === free[0]);
        return typeof extent === 'object' ? clamp(other, extent.min, extent.max) : other;
      });
    },
  };
}
