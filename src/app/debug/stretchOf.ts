import { byteLength, dtypes, elementCount } from '../../core/field';
import type { Job } from '../../core/job';
import type { GridPanel, PicturePanel, Texel } from '../../core/panels';
import type { Stretch } from '../../engine/probes/inspect/writer';
import type { Shown } from '../../viewer/labView';

function stretchIn(
  { field, as, meaning }: PicturePanel | GridPanel,
  shown: Shown,
  { x, y }: Texel,
): Stretch[] {
  const type = as ?? shown.field(field);
  if (!type || field.startsWith('in_')) return [];
  const elementBytes = dtypes[type.dtype].bytes;
  const isList = meaning.kind === 'table' || meaning.kind === 'bits';
  const elements =
    meaning.kind === 'table' ? meaning.heads.length : isList ? 1 : elementCount(type.shape.slice(2));
  const bytes = elements * elementBytes;
  const offset = bytes * (isList ? y : y * (type.shape[1] ?? 1) + x);
  return offset < byteLength(type) ? [{ field, offset: offset + (as?.byteOffset ?? 0), bytes }] : [];
}

const isResult = ({ outputs }: Job, field: string) =>
  (outputs[field.replace(/^out_/, '')]?.role ?? 'result') === 'result';

/** The bytes behind a selected texel: in the panel that was clicked or, if that shows an input, in the last result beside it. */
export function stretchOf(shown: Shown, selected: Texel, clicked?: string): Stretch | undefined {
  const panels = shown.job.lab
    .panels(shown.job)
    .filter((panel) => 'field' in panel)
    .filter(({ space }) => space === selected.space);
  const [own] = panels
    .filter(({ title }) => title === clicked)
    .flatMap((panel) => stretchIn(panel, shown, selected));
  const all = panels.flatMap((panel) => stretchIn(panel, shown, selected));
  return own ?? all.findLast(({ field }) => isResult(shown.job, field)) ?? all.at(-1);
}
