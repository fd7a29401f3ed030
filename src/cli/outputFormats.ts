import { bytesOf, type Field, type FieldType } from '../core/field';
import type { Job } from '../core/job';
import { limits } from '../core/limits';
import { isGrid } from '../core/panels';
import { own } from '../core/records';
import { encoderFor, extensionOf, planesOfField } from '../formats/encode';
import { npyHeaderOf } from '../formats/npy';
import type { Plane } from '../formats/picture';
import { warn } from './terminal';

/** The formats that `run` writes. */
export const OUTPUT_FORMATS = ['npy', 'png', 'exr', 'dds'] as const;
export type OutputFormat = (typeof OUTPUT_FORMATS)[number];

/** Whether the lab draws an input or an output of this height and width as a picture. */
function drawsSize(job: Job, height: number, width: number): boolean {
  return job.lab.panels(job).some((panel) => {
    if (!('field' in panel) || isGrid(panel)) return false;
    const fields = panel.field.startsWith('in_') ? job.inputs : job.outputs;
    const shape = own<FieldType>(fields, panel.field.replace(/^(in|out)_/, ''))?.shape;
    return shape?.[0] === height && shape[1] === width;
  });
}

/** The wanted format if it can hold the output. Lists and tables are always arrays. */
export function formatOfOutput(job: Job, name: string, wanted: OutputFormat): OutputFormat {
  if (wanted === 'npy') return wanted;
  const { shape, rowCount } = job.outputs[name];
  const [height, width, channels = 1] = shape;
  const hasTexels =
    (shape.length === 3 && channels <= 4) || (shape.length <= 3 && drawsSize(job, height, width));
  const fits =
    Math.min(width, height) > 0 &&
    Math.max(width, height) <= limits.pictureSide &&
    channels <= (wanted === 'exr' ? limits.channels : 4);
  return hasTexels && fits && !rowCount ? wanted : 'npy';
}

/** Bytes that are colours go from 0 to 1 in a format of floats. Masks, counts and the like keep their values. */
function isByteColour(job: Job, name: string, { dtype, shape }: Field): boolean {
  const shownAsColour = job.lab
    .panels(job)
    .some((panel) => 'field' in panel && panel.field === `out_${name}` && panel.meaning.kind === 'colour');
  return dtype === 'u8' && (shownAsColour || shape[2] >= 3);
}

/** Many textures leave their alpha unused, and a viewer would show such a PNG as nothing at all. */
function withoutUnusedAlpha(planes: Plane[], tell: (message: string) => void): Plane[] {
  if (planes.length < 4 || planes[3].field.data.some((alpha) => alpha !== 0)) return planes;
  tell('Alpha is 0 everywhere, so it was left out');
  return planes.slice(0, 3);
}

/** The content of an output's file, in the format that its path ends in. */
export async function encodeOutput(
  job: Job,
  { name, field, path }: { name: string; field: Field; path: string },
): Promise<Uint8Array | Uint8Array[]> {
  const format = extensionOf(path);
  if (format === 'npy') return [npyHeaderOf(field), bytesOf(field)];
  const tell = (message: string) => warn(`${path}: ${message}`);
  const white = isByteColour(job, name, field) ? 255 : undefined;
  const planes = planesOfField(field).map((plane) => ({ ...plane, white }));
  return (await encoderFor(path))(format === 'png' ? withoutUnusedAlpha(planes, tell) : planes, tell);
}
