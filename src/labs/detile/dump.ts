import { fieldFromBytes } from '../../core/field';
import type { Task } from '../../core/lab';
import type { DetileParams } from './params';

/** What the tools work on without running the lab: a dump, and the file with its palette if that is another. */
export interface Dump {
  tiled: Uint8Array;
  palette?: Uint8Array;
}

export function taskOf({ tiled, palette }: Dump, params: DetileParams): Task<DetileParams> {
  const asField = (bytes: Uint8Array) => fieldFromBytes('u8', [bytes.length], bytes);
  const inputs = { tiled: asField(tiled), ...(palette && { palette: asField(palette) }) };
  return { params: { ...params, direction: 'detile' }, inputs };
}
