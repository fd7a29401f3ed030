import { numberToHalf } from '../core/half';
import { roundUp } from '../core/numbers';
import { errorAt } from '../core/problems';
import type { Scope } from '../core/expression';
import type { Binding } from './program/reflect';
import { valueFor } from './scope';

type Uniform = Extract<Binding, { kind: 'uniform' }>;

/** WebGPU's default `minUniformBufferOffsetAlignment`. */
const SLOT_ALIGNMENT = 256;

const WRITERS: Record<string, (view: DataView, offset: number, value: number) => void> = {
  f32: (view, offset, value) => view.setFloat32(offset, value, true),
  f16: (view, offset, value) => view.setUint16(offset, numberToHalf(value), true),
  u32: (view, offset, value) => view.setUint32(offset, value, true),
  i32: (view, offset, value) => view.setInt32(offset, value, true),
};

export function uniformBytes({ members }: Uniform): number {
  return roundUp(members.at(-1)!.end, Math.max(16, ...members.map(({ align }) => align)));
}

/** Lays out the uniforms of a whole run in one buffer. Each dispatch has its own, so a loop's index is just a member. */
export class UniformArena {
  byteLength = 0;
  private readonly slots: { uniform: Uniform; scope: Scope; offset: number }[] = [];

  /** Gives the dynamic offset to bind. */
  add(uniform: Uniform, scope: Scope): number {
    const offset = this.byteLength;
    this.slots.push({ uniform, scope, offset });
    this.byteLength += roundUp(uniformBytes(uniform), SLOT_ALIGNMENT);
    return offset;
  }

  pack(): ArrayBuffer {
    const view = new DataView(new ArrayBuffer(this.byteLength));
    for (const { uniform, scope, offset } of this.slots) {
      for (const { name, scalars } of uniform.members) {
        const value = valueFor(scope, name, uniform.place);
        const values = typeof value === 'number' ? [value] : value;
        if (
          values.length > scalars.length ||
          (values.length === 1 && scalars.length > 1 && value !== values)
        ) {
          throw errorAt(
            uniform.place,
            `${name} has ${values.length} number(s), but its type here holds ${scalars.length}`,
          );
        }
        for (let i = 0; i < values.length; i++)
          WRITERS[scalars[i].type](view, offset + scalars[i].offset, values[i]);
      }
    }
    return view.buffer;
  }
}
