import type { Command } from 'commander';
import { formatDuration } from '../../core/text';
import { timePair, type PairTimes } from '../../engine/timePair';
import { compileJob } from '../../engine/compileJob';
import { Runner } from '../../engine/runner';
import type { GpuJob } from '../../core/gpuJob';
import { oneFile } from '../../core/sources';
import { Stopwatch } from '../../engine/timing';
import { withGpu } from '../gpu';
import source from '../trial.wgsl?raw';

const RACES = 20;
const NEEDED = 18;
/** Workgroups of 256 words: a run of about 100 µs on a fast GPU, and of a few milliseconds in software. */
const GROUPS = { hardware: 20_000, software: 100 };

const TRIALS = [
  { name: 'against itself', work: 1, expected: 'draw', meaning: 'a draw' },
  { name: 'against 10% more work', work: 1.1, expected: 'a', meaning: 'found slower' },
] as const;

export default function addBenchTrial(program: Command): void {
  program
    .command('bench-trial')
    .alias('race-trial')
    .description(
      'test whether a benchmark of two programs can be trusted here: a program against itself, and against 10% more work',
    )
    .option('--json', 'print JSON')
    .action(({ json }: { json?: boolean }) =>
      withGpu(async ({ device, name, software }) => {
        const stopwatch = new Stopwatch(device);
        const groups = software ? GROUPS.software : GROUPS.hardware;
        const trials = [];
        for (const trial of TRIALS) {
          const races: PairTimes[] = [];
          while (races.length < RACES)
            races.push(await raceAfresh(device, stopwatch, [groups, Math.round(groups * trial.work)]));
          trials.push({
            ...trial,
            right: races.filter(({ winner }) => winner === trial.expected).length,
            races,
          });
        }
        const lines = trials.map(({ name: against, meaning, right, races }) => {
          const ratios = races.map(({ ratio }) => ratio);
          const spread = `${Math.min(...ratios).toFixed(3)} to ${Math.max(...ratios).toFixed(3)}`;
          return `${against}: ${meaning} ${right} times in ${RACES}; ratios ${spread}; ${formatDuration(races[0].a)} a run`;
        });
        const about = { adapter: name, software, clock: stopwatch.clock };
        console.log(
          json
            ? JSON.stringify({ ...about, trials }, null, 2)
            : [`${name}, ${about.clock} clock`, ...lines].join('\n'),
        );
        if (trials.some(({ right }) => right < NEEDED)) process.exitCode = 1;
      }),
    );
}

/** Each side gets buffers of its own, as in the page, so that the trial meets the bias of their placement. */
async function raceAfresh(
  device: GPUDevice,
  stopwatch: Stopwatch,
  groups: [number, number],
): Promise<PairTimes> {
  const runners = groups.map(() => new Runner(device));
  try {
    const [a, b] = await Promise.all(
      runners.map(async (runner, side) => {
        const count = 256 * groups[side];
        const job: GpuJob = {
          sources: oneFile('trial/scramble.wgsl', source),
          inputs: {},
          outputs: { words: { dtype: 'u32', shape: [count] } },
          values: { count },
        };
        return runner.finish(runner.start(await compileJob(device, job)));
      }),
    );
    return await timePair(stopwatch, [a.commands], [b.commands]);
  } finally {
    for (const runner of runners) runner.destroy();
  }
}
