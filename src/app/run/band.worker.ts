import { BandChecker } from '../../core/bands';
import type { Fields, FieldType } from '../../core/field';
import type { Rows } from '../../core/lab';
import type { Params } from '../../core/params';
import { loadLab } from '../../labs';
import { serve } from '../../viewer/workerServer';

/** Each call waits for the checker of its own time, so calls take effect in the order that they were made. */
let checker: Promise<BandChecker>;

const api = {
  /** Starts on new inputs, whose rows come through `setRows`. */
  async open(labId: string, inputs: Record<string, FieldType>): Promise<void> {
    await (checker = loadLab(labId).then((lab) => new BandChecker(lab, inputs)));
  },
  setRows: async (input: string, firstRow: number, bytes: Uint8Array) =>
    (await checker).setRows(input, firstRow, bytes),
  solve: async (params: Params, rows: Rows) => void (await checker).solve(params, rows),
  compare: async (params: Params, rows: Rows, got: Fields) => (await checker).compare(params, rows, got),
};

export type BandApi = typeof api;
serve(api);
