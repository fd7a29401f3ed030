import type { Side } from '../../core/document';
import { loadExpected } from '../../core/metrics/expected';
import { Memory } from '../../engine/memory';
import type { Shown } from '../../viewer/labView';
import { pageLoader } from '../files/loader';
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
    const outputs =
      origin === 'file'
        ? await loadExpected(run.job, expected, pageLoader)
        : await this.worker.outputs(run.job);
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
