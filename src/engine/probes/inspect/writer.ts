import { byteLength, elementCount } from '../../../core/field';
import type { Job } from '../../../core/job';
import type { Runner } from '../../runner';
import type { ProbeOptions } from '../common';
import { dispatchesOf, idOfNumber, type Invocation } from '../dispatches';
import { TEXEL_BYTES } from './addresses';
import { describeAddress, type Witness } from './findings';
import { openRecorder } from './recorder';

/** One of the `count` equal texels, or rows, that a field is seen as. */
export interface Texel {
  /** As in `out_result`. */
  field: string;
  index: number;
  count: number;
}

const ROOM = 2 ** 18;

/** The invocation that wrote a texel last, if any did. A `copy` or a `clear` is no invocation's work. */
export async function findWriter(
  runner: Runner,
  job: Job,
  texel: Texel,
  options: ProbeOptions = {},
): Promise<Witness | undefined> {
  options.onProgress?.('Finding the invocation that wrote this texel');
  const { instrumented, record } = await openRecorder(runner, job, 'writes', options);
  const { sites, variables } = instrumented;
  const type = job.outputs[texel.field.replace(/^out_/, '')];
  if (!type || elementCount(type.shape) === 0) return undefined;
  const longest = Math.max(0, ...sites.map(({ bytes }) => bytes));
  const strides = { storage: byteLength(type) / texel.count, texture: TEXEL_BYTES };

  const writers: (Witness & { invocation: Invocation })[] = [];
  for (const [space, stride] of Object.entries(strides)) {
    if (!variables.some((variable) => variable.space === space)) continue;
    const [start, end] = [Math.floor(texel.index * stride), Math.ceil((texel.index + 1) * stride)];
    const { run, grids, readLog } = await record({
      room: ROOM,
      firstByte: Math.max(0, start - longest),
      lastByte: end - 1,
    });
    const [log, dispatches] = [await readLog(), dispatchesOf(run)];
    for (let access = log.length - 1; access >= 0; access--) {
      const [site, variable, dispatch] = [
        sites[log.site(access)],
        variables[log.variable(access) - 1],
        log.dispatch(access),
      ];
      const isField = variable.space === space && dispatches[dispatch].fields[variable.name] === texel.field;
      if (!isField || log.offset(access) + site.bytes <= start) continue;
      const invocation = { dispatch, id: idOfNumber(grids[dispatch], log.invocation(access)) };
      writers.push({
        invocation,
        place: site.place,
        address: describeAddress(variable, log.offset(access), site.bytes, () => type),
      });
      break;
    }
  }
  return writers.sort((a, b) => b.invocation.dispatch - a.invocation.dispatch)[0];
}
