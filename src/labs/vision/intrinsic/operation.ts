import { compareFields, ulpDistance } from '../../../core/compare';
import { InputError } from '../../../core/errors';
import { createField, dtypes, type Field, type Fields, type FieldType } from '../../../core/field';
import { SMALLEST_NORMAL } from '../../../core/float';
import { extent, type InputSpec, type InputSpecs } from '../../../core/inputs';
import type { Task } from '../../../core/lab';
import { memo } from '../../../core/memo';
import type { Operation } from '../../../core/operations';
import { options, type ParamsOf, type ParamTable } from '../../../core/params';
import { greyPanel, imageInput, paint, Plane, UNUSED } from '../image';
import { borderValue } from '../params';
import { ARGUMENT_NAMES, signatures, type RowType } from './signatures';

const intrinsicParams = {
  helper: {
    kind: 'choice',
    label: 'Helper',
    help: 'Runs as the original wrote it, faults included.',
    options: options(...Object.keys(signatures)),
  },
  borderValue: { ...borderValue, used: ({ helper }) => signatures[String(helper)].sampler },
} satisfies ParamTable;

export type IntrinsicParams = ParamsOf<typeof intrinsicParams>;

const isSubnormal = (value: number) => value !== 0 && Math.abs(value) < SMALLEST_NORMAL;
const shapeOf = <Rows>({ lanes }: RowType, rows: Rows) => (lanes === 1 ? [rows] : [rows, lanes]);

function rowOf(field: Field | undefined, row: number): number[] {
  const lanes = field?.shape[1] ?? 1;
  const values = [];
  for (let lane = 0; field && lane < lanes; lane++) values.push(field.data[row * lanes + lane]);
  return values;
}

function call({ params, inputs }: Task<IntrinsicParams>, [a, b, c]: number[][]): number | number[] {
  const surroundings = { image: new Plane(inputs.image ?? UNUSED), borderValue: params.borderValue };
  return signatures[params.helper].call(a, b, c[0], surroundings);
}

function resultType({ params, inputs }: Task<IntrinsicParams>): FieldType {
  const { result } = signatures[params.helper];
  return {
    dtype: params.helper === 'clamp' ? inputs.a.dtype : result.dtype,
    shape: shapeOf(result, inputs.a.shape[0]),
  };
}

/** A helper's example rows, and for a sampler a small image whose values give away their place. */
export function exampleInputs(helper: string): Fields {
  const { args, examples, sampler } = signatures[helper];
  const inputs: Fields = sampler ? { image: paint('u8', [5, 6], (x, y) => 10 + 50 * y + 8 * x) } : {};
  let first = 0;
  args.forEach((type, index) => {
    const values = examples.flatMap((row) => row.slice(first, first + type.lanes));
    inputs[ARGUMENT_NAMES[index]] = createField(type.dtype, shapeOf(type, examples.length), values);
    first += type.lanes;
  });
  return inputs;
}

/** Positions to try on the user's own picture. */
const examplesFor = memo((helper: string, name: string) => ({
  label: 'Examples',
  make: () => exampleInputs(helper)[name],
}));

export const intrinsic: Operation<IntrinsicParams> = {
  params: intrinsicParams,
  program: (_, variant) => `vision/intrinsic_${variant}.wgsl`,

  inputs({ helper }) {
    const { args, sampler } = signatures[helper];
    const specs: InputSpecs = {};
    args.forEach((type, index) => {
      const name = ARGUMENT_NAMES[index];
      const spec: InputSpec = {
        label: `Argument ${name}`,
        dtype: type.dtype,
        shape: shapeOf(type, extent('rows', 0)),
        ...(sampler && { blank: examplesFor(helper, name) }),
      };
      specs[name] = helper === 'clamp' ? { ...spec, otherDtypes: ['i32'] } : spec;
    });
    return sampler ? { ...specs, image: imageInput } : specs;
  },

  plan(task) {
    const { params, inputs } = task;
    const odd = params.helper === 'clamp' && ['b', 'c'].find((name) => inputs[name].dtype !== inputs.a.dtype);
    if (odd)
      throw new InputError(
        `Input ${odd} has dtype ${inputs[odd].dtype}; clamp needs that of a, ${inputs.a.dtype}`,
      );
    const { args, result } = signatures[params.helper];
    const bytes = (type?: RowType) => (type ? type.lanes * dtypes[type.dtype].bytes : 0);
    const absent = ['b', 'c', 'image'].filter((name) => !inputs[name]);
    return {
      outputs: { result: resultType(task) },
      values: {
        rows: inputs.a.shape[0],
        aBytes: bytes(args[0]),
        bBytes: bytes(args[1]),
        cBytes: bytes(args[2]),
        resultBytes: bytes(result),
        integers: inputs.a.dtype === 'i32',
      },
      tables: Object.fromEntries(absent.map((name) => [name, () => UNUSED])),
    };
  },

  reference(task) {
    const { dtype, shape } = resultType(task);
    const result = createField(dtype, shape);
    for (let row = 0; row < shape[0]; row++) {
      const value = call(
        task,
        ARGUMENT_NAMES.map((name) => rowOf(task.inputs[name], row)),
      );
      if (Array.isArray(value)) result.data.set(value, row * value.length);
      else result.data[row] = value;
    }
    return { result };
  },

  /** WGSL leaves open the sign of a zero, the bits of a NaN, and whether a subnormal is flushed. */
  compare(task, { result: got }, { result: expected }) {
    const distance = ulpDistance(got, expected);
    const lanes = got.shape[1] ?? 1;
    const result = compareFields(got, expected, (index) => {
      if (distance(index) === 0) return 'close';
      const rows = ARGUMENT_NAMES.map((name) => rowOf(task.inputs[name], Math.floor(index / lanes)));
      const answerTo = (args: number[][]) => [call(task, args)].flat()[index % lanes];
      const flushed = rows.map((row) => row.map((each) => (isSubnormal(each) ? 0 : each)));
      if (!Object.is(answerTo(flushed), answerTo(rows))) return 'undecided';
      const [a, b] = rows;
      if (b.some((each, lane) => isSubnormal(Math.fround(each * a[lane])))) return 'undecided';
      return isSubnormal(expected.data[index]) && got.data[index] === 0 ? 'undecided' : 'wrong';
    });
    return { result };
  },

  panels: ({ params, inputs }) => [
    {
      id: 'arguments',
      title: 'Arguments and result',
      note: `hip_${params.helper}`,
      view: 'Arguments',
      span: 'all',
    },
    ...(inputs.image ? [greyPanel('in_image', 'Image')] : []),
  ],
  explain: () => undefined,
};
