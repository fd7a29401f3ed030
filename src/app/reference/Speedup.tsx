import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { alike } from '../../core/memo';
import { describeWinner, type PairTimes } from '../../engine/timePair';
import { timeSides } from '../compare/benchmarkSides';
import { showTool } from '../compare/openTool';
import { useTask } from '../compare/useTask';
import { useRun, type Timing } from '../run/state';
import { useDocument } from '../store';
import { jobsWithReference } from './jobsWithReference';

/** A slower kernel is timed against its reference only on request, since that takes a dozen runs of each. */
const SLOWEST_MICROSECONDS = 250_000;

/** How the kernel's time compares with its reference's. It is measured whenever the kernel has been timed. */
export default function Speedup({ timing }: { timing: Timing }): ReactNode {
  const gpu = useRun((state) => state.gpu)!;
  const { result, start } = useTask<PairTimes | undefined>();
  const measure = useEffectEvent(() =>
    start(async (signal) => {
      const jobs = await jobsWithReference(useDocument.getState().work);
      const [kernel, reference] = jobs.map(({ sources: { files, setup, defines } }) => ({
        files,
        setup,
        defines,
      }));
      if (alike(kernel, reference) || timing.microseconds > SLOWEST_MICROSECONDS) return undefined;
      return timeSides(gpu, jobs, signal);
    }),
  );
  useEffect(() => measure(), [timing]);
  if (!result) return null;
  const { winner, ratio } = result;
  const words = { a: `${ratio.toFixed(2)}× faster`, b: `${(1 / ratio).toFixed(2)}× slower`, draw: 'as fast' };
  return (
    <button
      className="time speedup"
      title={`${describeWinner(result, 'the kernel', 'the reference')}. Click for the benchmark.`}
      onClick={() => showTool('Benchmark')}
    >
      {words[winner]}
    </button>
  );
}
