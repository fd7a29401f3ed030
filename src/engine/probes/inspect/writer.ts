import { byteLength, elementCount } from '../../../core/field';
import type { Job } from '../../../core/job';
import type { Runner } from '../../runner';
import type { ProbeOptions } from '../common';
import { dispatchesOf, idOfNumber } from '../dispatches';
import type { Space } from './accesses';
import { TEXEL_BYTES, texelSides } from './addresses';
import { describeAddress, type Witness } from './findings';
import { openRecorder } from './recorder';

/** Some bytes of a field, such as those of one texel. */
export interface Stretch {
  /** As in `out_result`. */
  field: string;
  offset: number;
  bytes: number;
}

const ROOM = 2 ** 20;

/** The invocation that wrote a stretch last, if any did. A `copy` or a `clear` is no invocation's work. */
export async function findWriter(
  runner: Runner,
  job: Job,
  { field, offset, bytes }: Stretch,
  options: ProbeOptions = {},
): Promise<Witness | undefined> {
  options.onProgress?.('Finding the invocation that wrote it');
  const { instrumented, record } = await openRecorder(runner, job, 'writes', options);
  const { sites, variables } = instrumented;
  const longest = Math.max(0, ...sites.map((site) => site.bytes));

  async function search(space: Space, start: number, end: number) {
    const { run, grids, readLog } = await record({
      room: ROOM,
      firstByte: Math.max(0, start - longest),
      lastByte: end - 1,
    });
    const [log, dispatches, type] = [await readLog(), dispatchesOf(run), run.fields.find(field)];
    for (let access = log.length - 1; type && access >= 0; access--) {
      const [site, variable, dispatch] = [
        sites[log.site[access]],
        variables[log.variable[access] - 1],
        log.dispatch[access],
      ];
      const isField = variable.space === space && dispatches[dispatch].fields[variable.name] === field;
      if (!isField || log.offset[access] + site.bytes <= start) continue;
      const invocation = { dispatch, id: idOfNumber(grids[dispatch], log.invocation[access]) };
      const address = describeAddress(variable, log.offset[access], site.bytes, () => type);
      return { type, writer: { invocation, place: site.place, address } };
    }
    return { type };
  }

  const { type, writer } = await search('storage', offset, offset + bytes);
  if (!type || !variables.some(({ space }) => space === 'texture')) return writer;
  const start = TEXEL_BYTES * Math.floor((offset * elementCount(texelSides(type))) / byteLength(type));
  const { writer: ofTexel } = await search('texture', start, start + TEXEL_BYTES);
  return ofTexel && ofTexel.invocation.dispatch >= (writer?.invocation.dispatch ?? 0) ? ofTexel : writer;
}
