import type { Scope, Value } from '../core/expression';
import { numberToHalf } from '../core/half';
import { roundUp } from '../core/numbers';
import { errorAt } from '../core/problems';
import type { Member } from './program/layout';
import { misfitOf } from './program/numberTypes';
import type { Binding } from './program/variables';
import { unsupplied } from './scope';

type Uniform = Extract<Binding, { kind: 'uniform' }>;

/** WebGPU's default `minUniformBufferOffsetAlignment`. */
const SLOT_ALIGNMENT = 256;

const WRITERS: Record<string, (view: DataView, offset: number, value: number) => void> = {
  f32: (view, offset, value) => view.setFloat32(offset, value, true),
  f16: (view, offset, value) => view.setUint16(offset, numberToHalf(value), true),
  u32: (view, offset, value) => view.setUint32(offset, value, true),
  i32: (view, offset, value) => view.setInt32(offset, value, true),
};

export function uniformBytes({ whole }: Uniform): number {
  return roundUp(whole.size, 16);
}

/** Lays out the uniforms of a whole run in one buffer. Each dispatch has its own, so a loop's index is just a member. */
export class UniformArena {
  byteLength = 0;
  private readonly slots: { uniform: Uniform; scope: Scope; offset: number }[] = [];

  /** Under the first release's rules, a number that does not fit is cut down to its type, and not refused. */
  constructor(private readonly firstRules: boolean) {}

  /** Gives the offset to bind. */
  add(uniform: Uniform, scope: Scope): number {
    const offset = this.byteLength;
    this.slots.push({ uniform, scope, offset });
    this.byteLength += roundUp(uniformBytes(uniform), SLOT_ALIGNMENT);
    return offset;
  }

  pack(): ArrayBuffer {
    const view = new DataView(new ArrayBuffer(this.byteLength));
    for (const { uniform, scope, offset } of this.slots) {
      const { whole, place } = uniform;
      const write = ({ name, scalars }: Member, value: Value) => {
        const values = typeof value === 'number' ? [value] : value;
        if (values.length > scalars.length || (typeof value === 'number' && scalars.length > 1))
          throw errorAt(
            place,
            `${name} has ${values.length} number(s), but its type here holds ${scalars.length}`,
          );
        for (let i = 0; i < values.length; i++) {
          const misfit = !this.firstRules && misfitOf(name, values[i], scalars[i].type);
          if (misfit) throw errorAt(place, misfit);
          WRITERS[scalars[i].type](view, offset + scalars[i].offset, values[i]);
        }
      };
      // A member is found by its path, or else by its name. A struct or an array with no value is filled part by part.
      const fill = (member: Member): void => {
        const isStruct = member.type.kind === 'struct';
        const byName = !isStruct || this.firstRules;
        const value = scope(member.path) ?? (byName ? scope(member.name) : undefined);
        if (value !== undefined) write(member, value);
        else if (member.parts.length > 0) member.parts.forEach(fill);
        else throw unsupplied(member.name.replace(/(\[0\])+$/, ''), place);
      };
      for (const member of whole.type.kind === 'struct' ? whole.parts : [whole]) fill(member);
    }
    return view.buffer;
  }
}
