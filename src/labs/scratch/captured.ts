import { bytesOf, type Fields } from '../../core/field';
import { halfToNumber } from '../../core/half';
import { own } from '../../core/records';
import type { ScalarName } from '../../engine/program/layout';
import type { Settable } from './members';

const READERS: Record<ScalarName, (view: DataView, offset: number) => number> = {
  f32: (view, offset) => view.getFloat32(offset, true),
  f16: (view, offset) => halfToNumber(view.getUint16(offset, true)),
  u32: (view, offset) => view.getUint32(offset, true),
  i32: (view, offset) => view.getInt32(offset, true),
};

/** A member's numbers, each with its offset in a capture. */
function capturedScalars({ uniform }: Settable): { offset: number; type: ScalarName }[] {
  const { member, capturedOffsets } = uniform ?? {};
  return (
    member?.scalars.map(({ offset, type }) => ({ type, offset: capturedOffsets?.[offset] ?? offset })) ?? []
  );
}

/** The offset just past a member's last number. */
export function endOf(settable: Settable): number {
  return capturedScalars(settable).reduce(
    (end, { offset, type }) => Math.max(end, offset + (type === 'f16' ? 2 : 4)),
    0,
  );
}

/** A member's value in the file that fills its uniform, if there is one and it reaches that far. */
export function capturedValue(settable: Settable, inputs: Fields): number | number[] | undefined {
  const { uniform, type } = settable;
  const file = uniform && own(inputs, uniform.variable);
  if (!file || file.data.byteLength < endOf(settable)) return undefined;
  const { buffer, byteOffset, byteLength } = bytesOf(file);
  const view = new DataView(buffer, byteOffset, byteLength);
  const numbers = capturedScalars(settable).map((scalar) => READERS[scalar.type](view, scalar.offset));
  return numbers.length === 1 || type.kind === 'scalar' ? numbers[0] : numbers;
}
