import { mkdirSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { mirroredTo } from '../../core/benchmark';
import { createField } from '../../core/field';
import { createJob } from '../../core/job';
import { encodeNpy } from '../../formats/npy';
import { loadLab } from '../../labs';
import { cliFolder } from '../../testing/cli';
import { formatTable } from './table';
import { workloadsOf, type NamedWorkload } from './workloads';

const { folder, written } = cliFolder();

const realOf = async (lab: string, data?: string): Promise<NamedWorkload[]> =>
  (await workloadsOf(lab, data)).filter(({ series }) => series);

it('extends a picture with mirror images, and keeps its channels together', () => {
  const picture = createField('u8', [1, 2, 2], [1, 2, 3, 4]);
  const row = [1, 2, 3, 4, 3, 4, 1, 2, 1, 2];
  expect(mirroredTo(picture, 5, 2)).toEqual(createField('u8', [2, 5, 2], [...row, ...row]));
});

it.each(['motion', 'refit', 'vision'])('times %s on its samples if no folder is given', async (lab) => {
  const [workload] = await realOf(lab);
  expect(
    createJob(await loadLab(lab), { params: workload.params, inputs: workload.inputs() }).outputs,
  ).not.toEqual({});
});

it('takes a lone file as the main input, and a folder as several', async () => {
  for (const path of ['data/refit', 'data/motion/yard']) mkdirSync(join(folder, path), { recursive: true });
  written('data/refit/one.obj', 'v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n');
  written('data/motion/yard/depth.npy', encodeNpy(createField('f32', [1, 2], [0.5, 1])));
  written('data/motion/yard/geometry.npy', encodeNpy(createField('f16', [1, 2, 2])));
  const data = join(folder, 'data');

  expect((await realOf('refit', data)).map(({ name }) => name)).toEqual([
    'refit treelets on one.obj 100k',
    'refit treelets on one.obj 1M',
  ]);
  const [frame] = await realOf('motion', data);
  expect(frame.name).toBe('motion on yard 1920×1080');
  expect([...frame.inputs().depth.data.subarray(0, 4)]).toEqual([0.5, 1, 1, 0.5]);
  await expect(realOf('refit', join(data, 'refit'))).rejects.toThrow('has no folder named after a lab');
});

it('heads a series with the input that leads its peer the least', () => {
  const row = (name: string, microseconds: number, peer: number) => ({
    name,
    series: 'canny',
    tuned: { microseconds },
    copy: 1,
    peer,
  });
  expect(formatTable([row('slow', 50, 150), row('close', 40, 80)])).toContain(
    'Worst real input of 2: close, 40.0 µs, 2.00× over native',
  );
});
