import type { Task } from '../../../core/lab';
import { clamp } from '../../../core/numbers';
import type { Panel } from '../../../core/panels';
import type { HalfParams } from '../params';

export const BUILTINS: Record<string, string> = { toHalf: 'pack2x16float', fromHalf: 'unpack2x16float' };

/** How many of an f32's mantissa bits find no room: 13, and more if the result is subnormal. */
function droppedBits(bits: number): number {
  return clamp(126 - ((bits >>> 23) & 0xff), 13, 23);
}

export function halfPanels({ params: { op }, inputs }: Task<HalfParams>): Panel[] {
  const [from, to] = op === 'toHalf' ? (['f32', 'f16'] as const) : (['f16', 'f32'] as const);
  return [
    { id: 'number', title: 'Number', view: 'Number', note: `${from} to ${to}` },
    {
      id: 'bits',
      title: 'Bits',
      field: 'in_values',
      meaning: {
        kind: 'bits',
        label: from,
        dropped: op === 'toHalf' ? droppedBits : undefined,
        beside: [
          { field: 'out_result', label: to },
          { field: 'out_builtin', label: BUILTINS[op] },
        ],
      },
    },
    {
      id: 'values',
      title: 'Values',
      span: 'all',
      field: 'out_result',
      as: { dtype: to, shape: [inputs.values.data.length] },
      meaning: {
        kind: 'table',
        heads: [to],
        bits: true,
        beside: [
          { field: 'in_values', heads: [from], before: true },
          { field: 'out_builtin', heads: [`this GPU's ${BUILTINS[op]}`], against: 'out_result' },
        ],
      },
    },
    { id: 'error', title: 'Error', span: 'all', view: 'ErrorPlot', note: 'result less value' },
  ];
}
