import { expect, it } from 'vitest';
import { DiskLoader } from '../../cli/loader';
import { readField } from '../../engine/readback';
import { loadJob } from '../../labs';
import { fillSide } from '../../testing/fillKernel';
import { testGpu } from '../../testing/gpu';
import { marksInMemory } from '../../testing/marksInMemory';
import { PausedError, Track } from './track';

const test = testGpu();
const newTrack = () => new Track(test.gpu, marksInMemory());
const wordOf = async ({ shown }: Track) =>
  (await readField(test.gpu.device, shown!.field('out_word')!)).data[0];

async function run(track: Track, amount: number, statements?: string) {
  await track.start(
    await track.prepare(await loadJob('scratch', fillSide(amount, statements), new DiskLoader())),
  );
  await track.settle();
}

it('puts the last good run back after one that wrote over it and did not end', async () => {
  const track = newTrack();
  await run(track, 7);
  await expect(run(track, 9, 'while controls.amount > 0 {}')).rejects.toThrow('did not end');
  expect([await wordOf(track), track.shown!.job.params.amount]).toEqual([7, 7]);
  track.retire();
});

it('does not start code under which a page died', async () => {
  const track = newTrack();
  await expect(run(track, 1, '// died')).rejects.toThrow(PausedError);
  expect(track.shown).toBeUndefined();
  track.retire();
});

it('keeps its buffers for a reader, and frees them when the last lease ends', async () => {
  const track = newTrack();
  await run(track, 5);
  const release = track.shown!.lease!();
  track.retire();
  expect(await wordOf(track)).toBe(5);
  release();
  expect(track.shown!.field('out_word')).toBeUndefined();
});
