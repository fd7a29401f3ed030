import { bytesOf } from '../../core/field';
import { inByteSteps } from '../../core/steps';
import { readOutputs } from '../../engine/readback';
import type { Shown } from '../../viewer/labView';

/** Makes the derived outputs that the run's panels show, and puts them in their buffers. Their sizes are whole words. */
export async function fillDerived({ gpu: { device }, job, field }: Shown): Promise<void> {
  const isShown = (name: string) =>
    job.lab.panels(job).some((panel) => 'field' in panel && panel.field === `out_${name}`);
  const names = Object.keys(job.outputs).filter((name) => job.outputs[name].derived && isShown(name));
  for (const [name, made] of Object.entries(await readOutputs(device, job, field, names))) {
    const bytes = bytesOf(made);
    const { buffer } = field(`out_${name}`)!;
    await inByteSteps(bytes.length, (from, to) =>
      device.queue.writeBuffer(buffer, from, bytes.subarray(from, to)),
    );
  }
}
