import { dtypes, type Dtype } from '../../core/field';
import type { Task } from '../../core/lab';
import type { Meaning, Panel, PicturePanel } from '../../core/panels';
import { dtypeOfSample, whiteOfSample } from '../../core/texels/texelFormats';
import type { DetileParams } from './params';
import { pictureType } from './picture';
import { PALETTE, pictureSpace, STORED, surfaceOf } from './spaces';
import { formatNameOf, storedFormatOf, type ElementFormat } from './texels/elementFormats';
import { paletteOf } from './texels/palette';

/** Whether a panel can read the format straight from its bytes, as numbers of one dtype. */
function isReadable({ samples, codec, indexed }: ElementFormat): boolean {
  return (
    !codec && !indexed && samples.every(({ bits }) => bits === samples[0].bits && [8, 16, 32].includes(bits))
  );
}

const holdsLight = ({ samples, codec }: ElementFormat): boolean =>
  dtypeOfSample(samples[0], codec).startsWith('f');

/** How a panel reads elements as they are. Packed and compressed ones are just bytes to it. */
function asElements(format: ElementFormat, label: string): { dtype: Dtype; count: number; meaning: Meaning } {
  const { samples, bytes } = format;
  if (!isReadable(format)) {
    const channels: [number, number, number] = [0, Math.min(1, bytes - 1), Math.min(2, bytes - 1)];
    return { dtype: 'u8', count: bytes, meaning: { kind: 'colour', channels, white: 255, label: 'bytes' } };
  }
  const dtype = dtypeOfSample(samples[0]);
  const [red, green = red, blue = green] = samples
    .filter(({ name }, at) => at === 0 || name !== 'A')
    .map(({ offset, bits }) => offset / bits);
  const white = whiteOfSample(samples[0]);
  return {
    dtype,
    count: bytes / dtypes[dtype].bytes,
    meaning: { kind: 'colour', channels: [red, green, blue], white, label, linear: holdsLight(format) },
  };
}

const rgba = (label: string): Meaning & { kind: 'colour' } => ({
  kind: 'colour',
  channels: [0, 1, 2],
  white: 255,
  label,
});

/** The elements themselves where a panel can read them, since floats then keep their values. Otherwise the decoded picture. */
function pictureSource(params: DetileParams): Pick<PicturePanel, 'field' | 'as' | 'space' | 'meaning'> {
  const [label, format] = [formatNameOf(params), storedFormatOf(params)];
  if ((isReadable(format) && !params.flipY) || !pictureType(params)) {
    const { rows, columns } = surfaceOf(params).layout;
    const { dtype, count, meaning } = asElements(format, label);
    const field = params.direction === 'detile' ? 'out_linear' : 'in_linear';
    return { field, as: { dtype, shape: [params.layers * rows, columns, count] }, meaning };
  }
  const meaning = { ...rgba(label), linear: holdsLight(format) };
  if (format.samples[0].name === 'A') meaning.channels = [3, 3, 3];
  return { field: 'out_picture', space: pictureSpace(params), meaning };
}

export function detilePanels(task: Task<DetileParams>): Panel[] {
  const { params } = task;
  const { byteOffset } = params;
  const { layout, storedColumns } = surfaceOf(params);
  const { blockWidth, blockHeight } = layout.equation;
  const { dtype, count, meaning } = asElements(storedFormatOf(params), formatNameOf(params));
  const detiling = params.direction === 'detile';
  const storedRows = Math.ceil(layout.surfaceBytes / layout.elementBytes / storedColumns);
  const stored: Panel = {
    id: 'stored',
    title: 'Bytes as stored',
    field: detiling ? 'in_tiled' : 'out_tiled',
    as: { dtype, shape: [storedRows, storedColumns, count], byteOffset },
    space: STORED,
    compared: !detiling,
    meaning,
  };
  const picture: Panel = {
    id: 'linear',
    title: detiling ? 'Detiled picture' : 'Picture in rows',
    leads: detiling,
    compared: detiling,
    ...pictureSource(params),
  };
  const blocked = blockHeight > 1;
  const blockBytes = Math.ceil((layout.blockUnits * layout.unitBits) / 8);
  const order: Panel = {
    id: 'order',
    title: 'Memory order',
    field: 'out_address',
    compared: true,
    blocks: blocked ? { width: blockWidth, height: blockHeight, restartRows: layout.rows } : undefined,
    meaning: blocked
      ? {
          kind: 'scalar',
          unit: 'byte in block',
          period: blockBytes,
          periodStart: byteOffset + layout.levelOffset,
        }
      : { kind: 'scalar', unit: 'byte' },
  };
  if (!detiling) return [picture, stored, order];
  if (!paletteOf(task)) return [stored, picture, order];
  const palette = { id: 'palette', title: 'Palette', field: 'in_swatches', space: PALETTE };
  return [stored, picture, order, { ...palette, meaning: rgba(params.paletteFormat) }];
}
