import type { RandomRef, Side } from '../document';
import { dtypes, valueAt, type Field } from '../field';
import type { Job } from '../job';
import { alike } from '../memo';
import { filterValues, mapValues } from '../records';
import { sampleOf } from '../resolve';
import type { VariableFile } from '../variableFile';
import { otherSizes, RESIZES } from './oddSizes';
import { generatedInputs, type Kernel } from './referenceJob';

/** What a trial changes in the kernel's side. */
export interface Change {
  params: Record<string, number>;
  inputs: Record<string, RandomRef>;
}

export interface Trial {
  title: string;
  /** The first that the lab accepts is run. */
  changes: Change[];
  /** It is pointless unless some shape changes. */
  resizes?: boolean;
}

/** Rows of up to this many elements are taken for records, whose columns each keep a range of their own. */
const MOST_COLUMNS = 32;

/** An input that trials replace. */
interface Varied {
  field: VariableFile;
  /** How many elements each of its structs has, or 1. */
  structElements: number;
  ranges: RandomRef['ranges'];
}

export function withChange({ side, job }: Pick<Kernel, 'side' | 'job'>, { params, inputs }: Change): Side {
  return {
    ...side,
    // The sample goes on supplying its parameters, and any input that stays.
    sample: sampleOf(job.lab, side)?.id,
    params: { ...side.params, ...params },
    inputs: { ...side.inputs, ...inputs },
  };
}

/** Random data first, then odd sizes, then special floats. The same job and seed always give the same trials. */
export function trialsFor(job: Job, seed: number): Trial[] {
  const varied = variedInputs(job);
  const floats = filterValues(varied, ({ field }) => dtypes[field.dtype].kind === 'float');
  let count = 0;
  const refsFor = (
    inputs: Record<string, Varied>,
    more?: (input: Varied, name: string) => Partial<RandomRef>,
  ) =>
    mapValues(inputs, (input, name): RandomRef => {
      const { dtype, shape, picture } = input.field;
      const own = { seed: seed * 1000 + count++, ranges: input.ranges, channels: picture?.channels };
      return { kind: 'random', dtype, shape: [...shape], ...own, ...more?.(input, name) };
    });
  // Integers are often indices, which a lab may refuse to have shuffled.
  const ofData = (title: string, groups: Record<string, Varied>[], more?: Parameters<typeof refsFor>[1]) => {
    const changes = groups
      .filter((group) => Object.keys(group).length > 0)
      .map((group) => ({ params: {}, inputs: refsFor(group, more) }));
    return changes.length > 0 ? [{ title, changes }] : [];
  };

  const fields = mapValues(varied, ({ field }) => field);
  const ofSizes = RESIZES.map((resize): Trial => {
    const sizes = otherSizes(job, fields, resize);
    // A generated input has the size that its directive gives it.
    const given = filterValues(varied, (_, name) => name in job.inputs);
    const inputs = refsFor(given, ({ field, structElements }, name) => ({
      shape: sizes.shapeOf(name, field, structElements),
    }));
    const { params, sides } = sizes;
    const rowsOnly = mapValues(inputs, (ref, name) => ({
      ...ref,
      shape: [ref.shape[0], ...fields[name].shape.slice(1)],
    }));
    const changes = [
      { params, inputs },
      { params: { ...params, ...sides }, inputs },
      { params, inputs: {} },
      { params: {}, inputs: rowsOnly },
    ];
    return { title: 'Odd sizes', changes, resizes: true };
  });
  const signed = ({ ranges }: Varied) => ({
    ranges: ranges.map(([low, high]): [number, number] => [Math.min(low, -high), Math.max(high, -low)]),
  });
  return [
    ...ofData('Random data', [varied, floats]),
    ...ofData('Other random data', [varied, floats]),
    ...ofSizes,
    ...ofData('Random floats of both signs', [floats], signed),
    ...ofData('Zeros, subnormals and the largest floats', [floats], () => ({ special: 'extreme' })),
    ...ofData('Infinities and NaNs', [floats], () => ({ special: 'nonFinite' })),
  ];
}

/** Whether the sizes of `other` differ from the job's, and the outputs that followed an input still do. */
export function followsSizes(job: Job, other: Job): boolean {
  const sidesOf = ({ shape }: Pick<Field, 'shape'>) => shape.slice(0, shape.length > 2 ? -1 : undefined);
  const [before, after] = [job, other].map((each) => ({ ...each.inputs, ...generatedInputs(each) }));
  const changed = Object.keys(before).filter((name) => !alike(before[name].shape, after[name]?.shape));
  const fixed = Object.keys(job.outputs).filter((name) =>
    alike(job.outputs[name].shape, other.outputs[name]?.shape),
  );
  const isLeftBehind = (output: string) =>
    changed.some((input) => alike(sidesOf(before[input]), sidesOf(job.outputs[output])));
  return (changed.length > 0 || fixed.length < Object.keys(job.outputs).length) && !fixed.some(isLeftBehind);
}

/** Every input but the captured bytes of a uniform, which hold settings and not data. */
function variedInputs(job: Job): Record<string, Varied> {
  const rows = job.lab.setup?.(job) ?? [];
  const rowOf = (name: string) => rows.find(({ input }) => input === name);
  const isUniform = (name: string) =>
    rows.length > 0 && job.inputSpecs[name].optional && job.inputSpecs[name].accepts === 'bytes';
  const inputs = { ...filterValues(job.inputs, (_, name) => !isUniform(name)), ...generatedInputs(job) };
  return mapValues(inputs, (given: VariableFile, name) => {
    // A raw file takes the dtype of its variable.
    const field: VariableFile = given.raw ? (job.tables?.[name]?.() ?? given) : given;
    const structElements = Math.ceil((rowOf(name)?.elements?.strideBytes ?? 1) / dtypes[field.dtype].bytes);
    const rowLength = field.shape.length > 1 ? field.shape.at(-1)! : 1;
    const columns = structElements > 1 ? structElements : rowLength;
    const isRecord =
      columns <= MOST_COLUMNS && (structElements > 1 || columns <= 4 || isFixedLast(job, name));
    return { field, structElements, ranges: rangesOf(field, isRecord ? columns : 1) };
  });
}

function isFixedLast({ inputSpecs }: Job, name: string): boolean {
  return typeof inputSpecs[name]?.shape?.at(-1) === 'number';
}

/** The span of each column's finite values, so that an index stays in bounds and a depth between 0 and 1. */
function rangesOf(field: Field, columns: number): RandomRef['ranges'] {
  const isFloat = dtypes[field.dtype].kind === 'float';
  return Array.from({ length: columns }, (_, column) => {
    let [low, high] = [Infinity, -Infinity];
    for (let index = column; index < field.data.length; index += columns) {
      const value = valueAt(field, index);
      if (!Number.isFinite(value)) continue;
      low = Math.min(low, value);
      high = Math.max(high, value);
    }
    if (low > high) return [0, 1];
    // A constant column would test nothing.
    return low < high ? [low, high] : [Math.min(low, 0), Math.max(high, isFloat ? 1 : 15)];
  });
}
