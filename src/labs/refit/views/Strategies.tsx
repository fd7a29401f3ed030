import { useCallback, useState, type ReactNode } from 'react';
import { createJob, timedOutputs, type Job } from '../../../core/job';
import { knownParams } from '../../../core/resolve';
import { formatDuration } from '../../../core/text';
import type { Gpu } from '../../../engine/device';
import { compileJob } from '../../../engine/compileJob';
import type { Runner } from '../../../engine/runner';
import { Stopwatch } from '../../../engine/timing';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import type { ViewProps } from '../../../viewer/labView';
import { useGpuWork, type GpuWork } from '../../../viewer/useGpuWork';
import lab from '../lab';
import { strategies } from '../params';

const ENTRANTS = [
  ...strategies.map((strategy) => ({ name: strategy, strategy, variant: 'tuned' as const })),
  { name: 'literal', strategy: 'atomic', variant: 'literal' as const },
];

/** The document must rest this long before the strategies are timed again. */
const REST_MS = 1000;

type Times = { microseconds: number; dispatches: number }[];

async function timeStrategies(
  runner: Runner,
  { device, software }: Gpu,
  { params, inputs }: Job,
  signal: AbortSignal,
): Promise<Times> {
  const stopwatch = new Stopwatch(device);
  const times: Times = [];
  try {
    for (const { strategy, variant } of ENTRANTS) {
      signal.throwIfAborted();
      const job = createJob(lab, { params: { ...knownParams(lab, params), strategy }, inputs, variant });
      const { commands } = await runner.finish(
        runner.start(await compileJob(device, job, { wanted: timedOutputs(job) })),
      );
      const { microseconds } = await stopwatch.glance([commands], software);
      times.push({ microseconds, dispatches: commands.length });
    }
    return times;
  } finally {
    stopwatch.destroy();
  }
}

/** Every strategy on the present scene. A software adapter is timed only when asked, since it is slow and proves little. */
export default function Strategies({ shown }: ViewProps): ReactNode {
  const { gpu, job } = shown;
  const [asked, setAsked] = useState<Job>();
  const wanted = !gpu.software || asked === job;
  const work = useCallback<GpuWork<Times>>(
    (runners, signal) => timeStrategies(runners.get(), gpu, job, signal),
    [gpu, job],
  );
  const {
    result: times = [],
    failure,
    busy,
  } = useGpuWork(shown, wanted ? work : undefined, { restMs: gpu.software ? 0 : REST_MS, temporary: true });
  const current = wanted && !busy;
  const slowest = Math.max(...times.map(({ microseconds }) => microseconds));
  return (
    <div className="refit-tables whole">
      <table className={current ? 'refit-times' : 'refit-times muted'}>
        <thead>
          <tr>
            <th>strategy</th>
            <th>dispatches</th>
            <th>time</th>
            <td />
          </tr>
        </thead>
        <tbody>
          {ENTRANTS.map(({ name }, index) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              <td>{times[index]?.dispatches ?? '–'}</td>
              <td>{times[index] ? formatDuration(times[index].microseconds) : '–'}</td>
              <td>
                {times[index] && <i style={{ width: `${(100 * times[index].microseconds) / slowest}%` }} />}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
      <p className="muted">
        {!wanted && (
          <CommandButton group="This lab" title="Time the strategies" keys={['Q']} run={() => setAsked(job)}>
            Time them
          </CommandButton>
        )}{' '}
        {wanted && !current
          ? 'Timing…'
          : (failure ?? (gpu.software && 'A software adapter says nothing of a GPU’s speed.'))}
      </p>
    </div>
  );
}
