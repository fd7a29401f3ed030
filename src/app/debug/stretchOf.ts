import { byteLength, dtypes, elementCount } from '../../core/field';
import type { Job } from '../../core/job';
import type { GridPanel, PicturePanel, Texel } from '../../core/panels';
import type { Stretch } from '../../engine/probes/inspect/writer';
import type { Shown } from '../../viewer/labView';

/** A lab can only be asked who owns a row, so the row of an owner is searched for among this many. */
const MOST_ROWS = 2 ** 18;

function stretchIn(
  { field, as, meaning }: PicturePanel | GridPanel,
  shown: Shown,
  { x, y }: Texel,
): Stretch[] {
  const type = as ?? shown.field(field);
  if (!type || field.startsWith('in_')) return [];
  const isList = meaning.kind === 'table' || meaning.kind === 'bits';
  const elements =
    meaning.kind === 'table' ? meaning.heads.length : isList ? 1 : elementCount(type.shape.slice(2));
  const bytes = elements * dtypes[type.dtype].bytes;
  const offset = bytes * (isList ? y : y * (type.shape[1] ?? 1) + x);
  return offset < byteLength(type) ? [{ field, offset: offset + (as?.byteOffset ?? 0), bytes }] : [];
}

const isResult = ({ outputs }: Job, field: string) =>
  (outputs[field.replace(/^out_/, '')]?.role ?? 'result') === 'result';

/** The row of a result that belongs to what is selected, such as a node or a keypoint. A part of a node stands for the node. */
function ownedRow(job: Job, selected: Texel): Stretch | undefined {
  let nearly: Stretch | undefined;
  for (const [output, type] of Object.entries(job.outputs)) {
    const [field, [rows]] = [`out_${output}`, type.shape];
    for (let row = 0; isResult(job, field) && row < Math.min(rows, MOST_ROWS); row++) {
      const owner = job.lab.ownerOf?.(
        job,
        output,
        type.shape.map((_, axis) => (axis === 0 ? row : 0)),
      )?.texel;
      if (owner?.x !== selected.x || owner.space !== selected.space) continue;
      const bytes = byteLength(type) / rows;
      if (owner.y === selected.y) return { field, offset: row * bytes, bytes };
      if (row === selected.x) nearly ??= { field, offset: row * bytes, bytes };
    }
  }
  return nearly;
}

/** The bytes behind a selected texel: in the panel that was clicked or, if that shows no output, in the last result beside it. */
export function stretchOf(shown: Shown, selected: Texel, clicked?: string): Stretch | undefined {
  const { job } = shown;
  const panels = job.lab
    .panels(job)
    .filter((panel) => 'field' in panel)
    .filter(({ space }) => space === selected.space);
  const [own] = panels
    .filter(({ title }) => title === clicked)
    .flatMap((panel) => stretchIn(panel, shown, selected));
  const all = panels.flatMap((panel) => stretchIn(panel, shown, selected));
  return own ?? all.findLast(({ field }) => isResult(job, field)) ?? ownedRow(job, selected) ?? all.at(-1);
}
