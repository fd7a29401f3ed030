import { checkSize, type Field } from '../core/field';
import type { GpuJob } from '../core/gpuJob';
import { levelName } from '../core/mipLevels';
import { own } from '../core/records';
import type { GpuField, Memory } from './memory';
import { errorAt, type Place } from '../core/problems';
import { fieldNameFor } from './program/fieldNames';
import type { Schedule } from './schedule';

/** Finds a job's fields by the names that a program uses, and puts each on the GPU when first asked. */
export class JobFields {
  /** The outputs and scratch buffers found so far. */
  readonly written = new Map<string, GpuField>();
  private known?: Set<string>;

  constructor(
    private readonly memory: Memory,
    private readonly job: GpuJob,
    private readonly scratch: Schedule['scratch'],
    private readonly resident: Record<string, GpuField> = {},
  ) {}

  names(): string[] {
    const { inputs, tables = {}, outputs } = this.job;
    return [
      ...Object.keys({ ...inputs, ...tables, ...this.resident }).map((name) => `in_${name}`),
      ...Object.keys(outputs).map((name) => `out_${name}`),
      ...this.scratch.keys(),
    ];
  }

  /** Whether there is such a field. Nothing is built or allocated. */
  has(name: string): boolean {
    this.known ??= new Set(this.names());
    return this.known.has(name);
  }

  /** The field that a variable or a directive means by `name`, or `name` itself if there is none. */
  nameOf(name: string, access: 'read' | 'write' = 'write'): string {
    return fieldNameFor(name, access, (field) => this.has(field)) ?? name;
  }

  /** A field's name, and then those of its further mip levels. */
  levelsOf(name: string): string[] {
    const levels = [name];
    while (this.has(levelName(name, levels.length))) levels.push(levelName(name, levels.length));
    return levels;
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

  require(name: string, place: Place, access: 'read' | 'write'): GpuField {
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
