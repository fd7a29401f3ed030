import { FRAMES_A_SECOND, type GpuJob } from '../core/gpuJob';
import { own } from '../core/records';
import { errorAt, type Place } from '../core/problems';
import type { Scope } from '../core/expression';

/** The names that a job offers to directives, uniform members and overrides. */
export function jobScope(job: GpuJob, wanted: ReadonlySet<string>): Scope {
  return (written) => {
    // A name that WGSL reserves, such as `filter`, is written with a trailing underscore.
    const name = written.replace(/_$/, '');
    if (name === 'frame' && job.frame !== undefined) return job.frame;
    const value = own(job.values ?? {}, written) ?? own(job.values ?? {}, name);
    if (value !== undefined) return typeof value === 'boolean' ? Number(value) : value;
    if (name.startsWith('want_')) return Number(wanted.has(name.slice('want_'.length)));
    if (name.startsWith('has_')) return Number(Object.hasOwn(job.inputs, name.slice('has_'.length)));
    if (name === 'time' && job.frame !== undefined) return job.frame / FRAMES_A_SECOND;
    // An optional input that was left out is an empty table, and may have the name of the uniform that it would fill.
    const table = own(job.tables ?? {}, name)?.().data;
    return table?.length ? table : undefined;
  };
}

export function extendScope(outer: Scope, name: string, value: number): Scope {
  return (asked) => (asked === name ? value : outer(asked));
}

export function unsupplied(name: string, place: Place): Error {
  return errorAt(
    place,
    `Nothing supplies "${name}": it is not a parameter, a lab value or a "//! let" that holds here`,
  );
}
