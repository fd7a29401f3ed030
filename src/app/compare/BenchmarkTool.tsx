import { useEffect, useEffectEvent, type ReactNode } from 'react';
import { sideB } from '../../core/document';
import { formatDuration } from '../../core/text';
import { loadJob } from '../../labs';
import { pageLoader } from '../files/loader';
import { useRun } from '../run/state';
import { useDocument, type Work } from '../store';
import { benchmarkSides, type BenchmarkReport } from './benchmarkSides';
import { changeSideB } from './sideB';
import { timingCaveats } from './timingCaveats';
import { ToolButton, ToolHead } from './ToolHead';
import { useTask } from './useTask';

/** Times side A's program against side B's. */
export default function BenchmarkTool(): ReactNode {
  const work = useDocument((state) => state.work);
  const gpu = useRun((state) => state.gpu)!;
  const { result, failure, running, start, stop, clear } = useTask<BenchmarkReport & { timed: Work }>();
  const begin = () => {
    const { work: timed } = useDocument.getState();
    if (!timed.b) return;
    start(async (signal) => {
      const [a, b] = await Promise.all(
        [timed.a, sideB(timed)!].map((side) => loadJob(timed.lab, side, pageLoader)),
      );
      return { ...(await benchmarkSides(gpu, a, b, signal)), timed };
    });
  };
  const onOpen = useEffectEvent(begin);
  useEffect(() => onOpen(), []);
  // What was timed goes with its side B.
  const onUnpaired = useEffectEvent(clear);
  useEffect(() => (work.b ? undefined : onUnpaired()), [work.b]);

  const other = work.a.variant === 'literal' ? 'tuned' : 'literal';
  const timeVariants = () => {
    changeSideB(() => ({ b: { variant: other } }));
    begin();
  };
  return (
    <>
      <ToolHead title="Benchmark" failure={failure}>
        {work.b ? (
          <ToolButton title={running ? 'Stop' : 'Benchmark again'} run={running ? stop : begin} />
        ) : (
          <ToolButton title={`Benchmark the ${other} program`} run={timeVariants} />
        )}
        <span className="muted">
          {!work.b && 'Or pin a side B, and change side A.'}
          {work.b && running && 'Timing…'}
          {work.b && result && result.timed !== work && 'The sides have changed since this benchmark.'}
        </span>
      </ToolHead>
      {result && (
        <Result
          report={result}
          software={gpu.software}
          standIn={Boolean(result.timed.b?.origins?.a ?? result.timed.b?.origins?.b)}
        />
      )}
    </>
  );
}

function Result({
  report,
  software,
  standIn,
}: {
  report: BenchmarkReport;
  software: boolean;
  standIn: boolean;
}): ReactNode {
  const { ratio, low, high, winner, pairs, passes, differences, roundings, clock } = report;
  const headline = {
    draw: 'A draw',
    a: `A is ${ratio.toFixed(2)}× as fast as B`,
    b: `B is ${(1 / ratio).toFixed(2)}× as fast as A`,
  }[winner];
  const timeOf = (side: 'a' | 'b', name: string) =>
    passes[side].find((pass) => pass.name === name)?.microseconds;
  const rows = [
    { name: 'whole run', times: [report.a, report.b] },
    ...[...new Set([...passes.a, ...passes.b].map(({ name }) => name))].map((name) => ({
      name,
      times: [timeOf('a', name), timeOf('b', name)],
    })),
  ];
  const longest = Math.max(...rows.flatMap(({ times }) => times.map((time) => time ?? 0)));
  const warnings = [
    differences.length > 0 && `The outputs differ: ${differences.join('; ')}.`,
    standIn && "A reference or a file cannot be timed, so these are the sides' GPU programs.",
    ...timingCaveats(software, clock),
  ].filter((warning) => warning !== false);
  return (
    <div className="benchmark">
      <div role="status" aria-label="Benchmark result">
        <strong>{headline}</strong>
        <p>
          B ÷ A = {ratio.toFixed(3)}, 95% interval {low.toFixed(3)} to {high.toFixed(3)}, from {pairs} pairs
          of batches.
          {differences.length + roundings.length === 0 && ' The outputs are the same, bit for bit.'}
          {roundings.length > 0 &&
            ` ${differences.length > 0 ? 'These' : 'The outputs'} agree within the rounding that the lab permits: ${roundings.join('; ')}.`}
        </p>
        {warnings.map((warning) => (
          <p key={warning} className="caveat">
            {warning}
          </p>
        ))}
      </div>
      <table aria-label="Time by pass">
        <thead>
          <tr>
            <td />
            <th>A</th>
            <th>B</th>
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, times }) => (
            <tr key={name}>
              <th scope="row">{name}</th>
              {times.map((time, side) => (
                <td key={side} style={{ backgroundSize: `${(100 * (time ?? 0)) / (longest || 1)}% 80%` }}>
                  {time === undefined ? '–' : formatDuration(time)}
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}
