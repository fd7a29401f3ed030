import type { ErrorKind } from '../../core/document';
import { elementCount, unravel, type FieldType } from '../../core/field';
import { checkedOutputs, type Job } from '../../core/job';
import { nextPowerOfTwo } from '../../core/numbers';
import type { Owner, PicturePanel, Texel } from '../../core/panels';
import { isPicture, isResult } from './sides';

export const ERROR_NAMES: Record<ErrorKind, string> = {
  absolute: 'Absolute',
  signed: 'Signed',
  relative: 'Relative',
  ulp: 'ULP',
  endpoint: 'End-point',
};

/** What can be compared: the lab's pictures, its results first, then each output that has no picture. */
export function comparablePanels(job: Job): PicturePanel[] {
  const pictures = job.lab.panels(job).filter(isPicture);
  const rank = (panel: PicturePanel) =>
    Number(Boolean(panel.compared)) + Number(panel.field.startsWith('out_')) + Number(isResult(job, panel));
  const bare = checkedOutputs(job)
    // A derived output is on the GPU only while a panel shows it.
    .filter((name) => !job.outputs[name].derived)
    .map((name) => barePanel(name, job.outputs[name]))
    .filter(({ field }) => !pictures.some((panel) => panel.field === field));
  return [...pictures, ...bare].toSorted((one, other) => rank(other) - rank(one));
}

const BARE = 'bare ';
/** A table that is this many times longer than it is wide is folded. */
const LONGEST_ASPECT = 16;

/** An output's elements as a picture. A long table is folded, with several of its rows to a line. */
function barePanel(name: string, { dtype, shape }: FieldType): PicturePanel {
  const [rows = 1, rowLength] = [shape.at(0), elementCount(shape.slice(1))];
  const panel: PicturePanel = {
    id: BARE + name,
    title: name,
    field: `out_${name}`,
    meaning: { kind: 'scalar', unit: '' },
    space: BARE + name,
  };
  if (rows <= LONGEST_ASPECT * rowLength) return panel;
  const perLine = nextPowerOfTwo(Math.sqrt(rows / rowLength));
  const as = { dtype, shape: [Math.ceil(rows / perLine), perLine * rowLength] };
  return { ...panel, title: `${name}, ${perLine} rows a line`, as };
}

/** The lab does not know this panel, so its texels are not the document's selection. */
export function isBare({ id }: PicturePanel): boolean {
  return id.startsWith(BARE);
}

/** The node, ray or keypoint that a texel of a bare panel belongs to. */
export function ownerOf(job: Job, panel: PicturePanel, { x, y }: Texel): Owner | undefined {
  if (!isBare(panel)) return undefined;
  const name = panel.id.slice(BARE.length);
  const { shape } = job.outputs[name];
  const shown = panel.as?.shape ?? shape;
  const [, width, channels = 1] = shown.length < 2 ? [1, elementCount(shown)] : shown;
  const index = (y * width + x) * channels;
  return index < elementCount(shape) ? job.lab.ownerOf?.(job, name, unravel(index, shape)) : undefined;
}

/** The first is the default. */
export function errorKindsFor({ meaning }: PicturePanel): ErrorKind[] {
  const kinds: ErrorKind[] = ['absolute', 'signed', 'relative', 'ulp'];
  return meaning.kind === 'vector' ? ['endpoint', ...kinds] : kinds;
}

export function errorUnit({ meaning }: PicturePanel, kind: ErrorKind): string {
  if (kind === 'ulp') return 'ULP';
  return kind !== 'relative' && 'unit' in meaning ? meaning.unit : '';
}
