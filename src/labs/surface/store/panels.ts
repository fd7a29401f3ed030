import type { Task } from '../../../core/lab';
import type { Panel, Texel } from '../../../core/panels';
import { counted } from '../../../core/text';
import { CHANNEL_NAMES, formatOf } from '../pixelFormats';
import type { StoreParams } from '../params';
import { markBytes } from './marks';

/** The space of the byte grid, where x counts bytes. */
export const BYTES = 'bytes';

export function storePanels(task: Task<StoreParams>): Panel[] {
  const { params, inputs } = task;
  const { stored, kind, channelBytes, srgb } = formatOf(params);
  const white =
    kind === 'unsigned' ? 256 ** channelBytes - 1 : kind === 'signed' ? 256 ** channelBytes / 2 - 1 : 1;
  return [
    {
      id: 'bytes',
      title: 'Bytes',
      span: 'all',
      field: 'out_bytes',
      space: BYTES,
      meaning: {
        kind: 'bytes',
        channels: Array.from(stored, (letter) => CHANNEL_NAMES[letter]),
        channelBytes,
        tones: ['changed', 'rewritten', 'damaged', 'dropped'],
        marks: (area, bytes) => markBytes(task, area, bytes),
      },
    },
    {
      id: 'rgba',
      title: 'Picture',
      field: 'out_rgba',
      compared: true,
      meaning:
        stored === 'a'
          ? { kind: 'colour', channels: [3, 3, 3], white, label: 'alpha' }
          : { kind: 'colour', channels: [0, 1, 2], white, label: 'RGB', linear: srgb },
    },
    { id: 'stores', title: 'Stores', view: 'StoreList', note: counted(inputs.stores.shape[0], 'store') },
    {
      id: 'trip',
      title: 'Round trip',
      span: 'all',
      view: 'Stepper',
      note: params.originalQuirks
        ? `through ${params.dataType}`
        : 'through an unsigned view, which loses nothing',
    },
    {
      id: 'pairings',
      title: 'Pairings',
      span: 'all',
      tall: true,
      view: 'Pairings',
      note: params.originalQuirks ? "with the original's faults" : "without the original's faults",
    },
  ];
}

export function locateByte({ params }: Task<StoreParams>, { x, y }: Texel, space: string | undefined): Texel {
  const { pixelBytes } = formatOf(params);
  return space === BYTES ? { x: x * pixelBytes, y, space } : { x: Math.floor(x / pixelBytes), y };
}
