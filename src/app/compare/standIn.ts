import type { Side } from '../../core/document';
import { InputError } from '../../core/errors';
import type { Fields } from '../../core/field';
import { loadExpected } from '../../core/metrics/expected';
import { Memory } from '../../engine/memory';
import type { Shown } from '../../viewer/labView';
import { pageLoader } from '../files/loader';
import { MissingFileError } from '../files/reading';
import type { ReferenceWorker } from '../run/reference';

/** Puts the reference's outputs, or the user's files, in the place of one side's. */
export class StandIn {
  private readonly memory: Memory;

  constructor(
    device: GPUDevice,
    private readonly worker: ReferenceWorker,
  ) {
    this.memory = new Memory(device);
  }

  async over(run: Shown, origin: 'reference' | 'file', expected: Side['expected'] = {}): Promise<Shown> {
    if (origin === 'reference') return this.withOutputs(run, origin, await this.worker.outputs(run.job));
    try {
      return this.withOutputs(run, origin, await loadExpected(run.job, expected, pageLoader));
    } catch (error) {
      if (!(error instanceof InputError) || error instanceof MissingFileError) throw error;
      // The files were for another operation or size. The lab runs on, and they wait until they fit again.
      return { ...run, standIn: { origin, fields: [], unfit: error.message } };
    }
  }

  private withOutputs(run: Shown, origin: 'reference' | 'file', outputs: Fields): Shown {
    const fields = new Map(Object.entries(outputs).map(([name, field]) => [`out_${name}`, field]));
    return {
      ...run,
      standIn: { origin, fields: [...fields.keys()] },
      field: (name) => (fields.has(name) ? this.memory.upload(name, fields.get(name)!) : run.field(name)),
    };
  }

  destroy(): void {
    this.memory.trim(() => false);
  }
}
