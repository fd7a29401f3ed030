import {
  bitsOf,
  createField,
  dtypes,
  elementCount,
  unravel,
  type Field,
  type Fields,
} from '../../../core/field';
import type { Place } from '../../../core/problems';
import { counted } from '../../../core/text';
import type { Dispatch } from '../../commands';
import { JUNK_BYTE } from '../../runner';
import { pathAt } from '../shapes';
import { changes } from './accesses';
import type { Finding } from './findings';
import type { AccessLog } from './records';
import type { Instrumented } from './rewrite';

/** Finds the elements of outputs that nothing wrote: they are zero after a run over zeros, and junk after a run over junk. */
export class Holes {
  /** By field, with 1 for each element that may not have been written. */
  private readonly suspects = new Map<string, { output: string; field: Field; marks: Uint8Array }>();

  constructor(overZeros: Fields, overJunk: Fields) {
    for (const [output, field] of Object.entries(overZeros)) {
      if (!overJunk[output]) continue;
      const [zeros, junk] = [bitsOf(field), bitsOf(overJunk[output])];
      const untouched = (JUNK_BYTE * (256 ** dtypes[field.dtype].bytes - 1)) / 255;
      const marks = new Uint8Array(zeros.length);
      for (let index = 0; index < marks.length; index++)
        marks[index] = Number(junk[index] === untouched && zeros[index] === 0);
      if (marks.includes(1)) this.suspects.set(`out_${output}`, { output, field, marks });
    }
  }

  /** Clears the elements that were seen to be written, such as those to which 0 was added. */
  clearWritten(log: AccessLog, { sites, variables }: Instrumented, dispatches: Dispatch[]): void {
    for (let access = 0; access < log.length && this.suspects.size > 0; access++) {
      const [site, { name, space }] = [sites[log.site[access]], variables[log.variable[access] - 1]];
      const suspect =
        changes(site) &&
        space === 'storage' &&
        this.suspects.get(dispatches[log.dispatch[access]].fields[name]);
      if (!suspect) continue;
      const { bytes } = dtypes[suspect.field.dtype];
      suspect.marks.fill(0, log.offset[access] / bytes, Math.ceil((log.offset[access] + site.bytes) / bytes));
    }
  }

  /** Padding is no hole, and neither is a counter that stayed at 0. `fallback` is for an output that no pass binds. */
  findings({ variables }: Instrumented, dispatches: Dispatch[], fallback: Place): Finding[] {
    return [...this.suspects].flatMap(([name, { output, field, marks }]) => {
      const bound = variables.filter((each) => dispatches.some(({ fields }) => fields[each.name] === name));
      if (bound.some(({ hasAtomics }) => hasAtomics)) return [];
      const shapes = bound.flatMap(({ space, shape }) => (space === 'storage' ? shape : []));
      const isPadding = (offset: number) =>
        shapes.length > 0 &&
        shapes.every((shape) => offset < shape.size && pathAt(shape, offset) === undefined);
      const mask = createField('u8', field.shape.slice(0, 2));
      const channels = elementCount(field.shape.slice(2));
      let count = 0;
      for (let index = marks.indexOf(1); index >= 0; index = marks.indexOf(1, index + 1)) {
        if (isPadding(index * dtypes[field.dtype].bytes)) continue;
        mask.data[Math.floor(index / channels)] = 1;
        count++;
      }
      if (count === 0) return [];
      const first = unravel(mask.data.indexOf(1), mask.shape).join(', ');
      return {
        kind: 'unwritten',
        message: `${bound[0]?.name ?? output} has ${counted(count, 'element')} that nothing wrote, the first at [${first}]`,
        witnesses: [{ place: bound[0]?.place ?? fallback }],
        holes: { output, count, mask },
      };
    });
  }
}
