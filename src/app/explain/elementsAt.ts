import { dtypes, elementCount, type Dtype } from '../../core/field';
import { referencedOutputs, type Job } from '../../core/job';
import type { Texel } from '../../core/panels';

/** The elements of one output that belong to a texel. */
export interface Elements {
  output: string;
  dtype: Dtype;
  byteOffset: number;
  count: number;
}

/** A table with more rows than this is not searched for the row that a selection belongs to. */
const MOST_SEARCHED = 65_536;

function inPanel(job: Job, output: string, selected: Texel): Elements | undefined {
  for (const panel of job.lab.panels(job)) {
    if (!('field' in panel) || panel.field !== `out_${output}`) continue;
    const texel = selected.space === panel.space ? selected : job.lab.locate?.(job, selected, panel.space);
    const { dtype, shape } = panel.as ?? job.outputs[output];
    // A table is selected by the row.
    const [height, width = 1] = panel.meaning.kind === 'table' ? [shape[0]] : shape;
    if (!texel || texel.x >= width || texel.y >= height) continue;
    const count = elementCount(shape) / (width * height);
    const start = (texel.y * width + texel.x) * count * dtypes[dtype].bytes;
    return { output, dtype, count, byteOffset: (panel.as?.byteOffset ?? 0) + start };
  }
  return undefined;
}

function inTable(job: Job, output: string, { x, y, space }: Texel): Elements | undefined {
  const { dtype, shape } = job.outputs[output];
  const [rows, ...rest] = shape;
  const owns = (row: number) => {
    const texel = row < rows ? job.lab.ownerOf?.(job, output, [row, ...rest.fill(0)])?.texel : undefined;
    return texel !== undefined && texel.space === space && texel.x === x && (texel.y === y || row === x);
  };
  const row = [x, ...Array(rows > MOST_SEARCHED ? 0 : rows).keys()].find(owns);
  const count = elementCount(shape) / rows;
  return row === undefined
    ? undefined
    : { output, dtype, count, byteOffset: row * count * dtypes[dtype].bytes };
}

/** Where the selected texel lies in each output that the reference gives. */
export function elementsAt(job: Job, selected: Texel): Elements[] {
  return referencedOutputs(job).flatMap(
    (output) => inPanel(job, output, selected) ?? inTable(job, output, selected) ?? [],
  );
}
