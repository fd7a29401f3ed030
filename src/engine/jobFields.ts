import { checkSize, type Field } from '../core/field';
import type { GpuJob } from '../core/gpuJob';
import { own } from '../core/records';
import type { GpuField, Memory } from './memory';
import { errorAt, type Place } from '../core/problems';
import type { Schedule } from './schedule';

/** A variable's name without the `__suffix` that lets a program declare one field under two types. */
export function fieldName(variable: string): string {
  return variable.split('__')[0];
}

/** Finds a job's fields by the names that a program uses, and puts each on the GPU when first asked. */
export class JobFields {
  /** The outputs and scratch buffers found so far. */
  readonly written = new Map<string, GpuField>();

  constructor(
    private readonly memory: Memory,
    private readonly job: GpuJob,
    private readonly scratch: Schedule['scratch'],
    private readonly resident: Record<string, GpuField> = {},
  ) {}

  names(): string[] {
    const { inputs, tables = {}, outputs } = this.job;
    return [
      ...Object.keys({ ...inputs, ...tables }).map((name) => `in_${name}`),
      ...Object.keys(outputs).map((name) => `out_${name}`),
      ...this.scratch.keys(),
    ];
  }

  /** An input, or a table, which may stand in for one. */
  onHost(name: string): Field | undefined {
    if (!name.startsWith('in_')) return undefined;
    const { inputs, tables = {} } = this.job;
    const key = name.slice('in_'.length);
    return own(tables, key)?.() ?? own(inputs, key);
  }

  /** An input that another run supplies. It takes the place of any that the job holds. */
  onGpu(name: string): GpuField | undefined {
    return name.startsWith('in_') ? own(this.resident, name.slice('in_'.length)) : undefined;
  }

  find(name: string): GpuField | undefined {
    const resident = this.onGpu(name);
    if (resident) return resident;
    const given = this.onHost(name);
    if (given) return this.memory.upload(name, given);
    const output = name.startsWith('out_') ? own(this.job.outputs, name.slice('out_'.length)) : undefined;
    const type = output ?? this.scratch.get(name);
    if (!type) return undefined;
    checkSize(name, type);
    this.written.set(name, this.memory.allocate(name, type, output?.reserveBytes));
    return this.written.get(name);
  }

  require(variable: string, place: Place, access: 'read' | 'write'): GpuField {
    const name = fieldName(variable);
    const field = this.find(name);
    if (!field) {
      throw errorAt(
        place,
        `There is no field ${name}: declare it with "//! buffer", or use one of ${this.names().join(', ')}`,
      );
    }
    if (access === 'write' && !this.written.has(name))
      throw errorAt(place, `${name} is an input, so it can only be read`);
    return field;
  }
}
