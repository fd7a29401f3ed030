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
import { requireSameType, type Difference } from '../../core/metrics/difference';
import type { PicturePanel } from '../../core/panels';
import { readField } from '../../engine/readback';
import { WorkerClient } from '../workerClient';
import type { DifferenceApi } from './difference.worker';
import type { Sided } from './sides';

const worker = new WorkerClient<DifferenceApi>(
  () => new Worker(new URL('./difference.worker.ts', import.meta.url), { type: 'module' }),
);

export interface HostPicture extends Field {
  /** How many elements the field supplied; the last row of a picture can run past it. */
  filled: number;
}

/** Reads a panel's values back, in the type that it shows them as. The copy is queued before this returns. */
export async function readPicture({ shown, panel }: Sided): Promise<HostPicture> {
  const resident = shown.field(panel.field);
  if (!resident) throw new InputError(`${panel.title} holds nothing to compare`);
  const stored = await readField(shown.gpu.device, resident);
  if (!panel.as) return { ...stored, filled: stored.data.length };
  const { dtype, shape, byteOffset = 0 } = panel.as;
  const picture = createField(dtype, shape);
  const bytes = bytesOf(stored).subarray(byteOffset, byteOffset + byteLength(picture));
  bytesOf(picture).set(bytes);
  return { ...picture, filled: bytes.length / dtypes[dtype].bytes };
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
  const { metrics, errors } = await worker.call((api) => api.measure(inOneRow(a), inOneRow(b), measure));
  return { metrics, errors: createField('f32', [height, width], errors.data) };
}
