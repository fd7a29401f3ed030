import { sameBits } from '../../core/compare';
import type { ErrorKind } from '../../core/document';
import { InputError } from '../../core/errors';
import {
  byteLength,
  bytesOf,
  createField,
  dtypes,
  elementCount,
  fieldFromBytes,
  type Field,
} from '../../core/field';
import { requireSameType, type Difference, type Measure } from '../../core/metrics/difference';
import { asNumbers } from '../../core/metrics/floatColumns';
import type { PicturePanel } from '../../core/panels';
import { firstRows } from '../../core/rows';
import { readField } from '../../engine/readback';
import { WorkerClient } from '../workerClient';
import type { DifferenceApi } from './difference.worker';
import { floatColumnsOf, outputOf, type Pair, type Sided } from './sides';

const worker = new WorkerClient<DifferenceApi>(
  () => new Worker(new URL('./difference.worker.ts', import.meta.url), { type: 'module' }),
);

export interface HostPicture extends Field {
  /** How many elements the field supplied; the last row of a picture can run past it. */
  filled: number;
}

/**
 * Reads a panel's values back, in the shape that it shows them in. The copies are queued before this returns.
 * Rows that the kernel did not fill read as zeros, and floats in a table of integers as floats.
 */
export async function readPicture({ shown, panel }: Sided): Promise<HostPicture> {
  const resident = shown.field(panel.field);
  if (!resident) throw new InputError(`${panel.title} holds nothing to compare`);
  const output = outputOf(shown.job, panel);
  const counter = output?.rowCount ? shown.field(`out_${output.rowCount}`) : undefined;
  const [whole, count] = await Promise.all([
    readField(shown.gpu.device, resident),
    counter && readField(shown.gpu.device, counter),
  ]);
  const floatColumns = floatColumnsOf(shown.job, panel);
  const stored = asNumbers(count ? firstRows(whole, count.data[0]) : whole, floatColumns);
  const shownAs: PicturePanel['as'] = panel.as ?? (count && output);
  if (!shownAs) return { ...stored, filled: stored.data.length };
  const { shape, byteOffset = 0 } = shownAs;
  const { dtype } = floatColumns ? stored : shownAs;
  const picture = createField(dtype, shape);
  const bytes = bytesOf(stored).subarray(byteOffset, byteOffset + byteLength(picture));
  bytesOf(picture).set(bytes);
  return { ...picture, filled: bytes.length / dtypes[dtype].bytes };
}

/** The first of these pairs whose sides do not hold the same bits. */
export async function firstDiffering<Choice extends { pair: Pair }>(
  choices: Choice[],
): Promise<Choice | undefined> {
  for (const choice of choices) {
    const [a, b] = await Promise.all(choice.pair.map(readPicture));
    if (!sameBits(a, b)) return choice;
  }
  return undefined;
}

/** Measures in a worker, so that the page goes on responding. */
export function measureFields(a: Field, b: Field, measure: Measure): Promise<Difference> {
  return worker.call((api) => api.measure(a, b, measure));
}

/** Compares two pictures in a worker, in the unit of `panel`. The errors have shape [height, width]. */
export async function measurePictures(
  a: HostPicture,
  b: HostPicture,
  { meaning, title }: PicturePanel,
  kind: ErrorKind,
): Promise<Difference> {
  requireSameType(`${title} on side A`, a, 'that on side B', b);
  const [height, width, ...rest] = a.shape.length < 2 ? [1, a.data.length] : a.shape;
  const channels = elementCount(rest);
  const shape = [1, Math.ceil(Math.max(a.filled, b.filled) / channels), channels];
  const inOneRow = (field: Field) => fieldFromBytes(field.dtype, shape, bytesOf(field));
  const vector = meaning.kind === 'vector' ? meaning : undefined;
  const measure = { kind, scale: vector?.scale, marker: vector?.special?.value };
  const { metrics, errors } = await measureFields(inOneRow(a), inOneRow(b), measure);
  return { metrics, errors: createField('f32', [height, width], errors.data) };
}
