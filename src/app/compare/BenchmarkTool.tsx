import { useEffect, useEffectEvent, useState, type ReactNode } from 'react';
import { sideB, type Tolerance } from '../../core/document';
import { isProgram } from '../../core/reference/code';
import { describeDisagreement } from '../../core/reference/judge';
import { formatDuration } from '../../core/text';
import type { Gpu } from '../../engine/device';
import { describeWinner } from '../../engine/timePair';
import { loadJob } from '../../labs';
import { pageLoader } from '../files/loader';
import { useLab } from '../labs';
import { jobsWithReference } from '../reference/jobsWithReference';
import { useRun } from '../run/state';
import { useDocument, type Work } from '../store';
import { benchmarkSides, type BenchmarkReport } from './benchmarkSides';
import { changeSideB } from './sideB';
import { timingCaveats } from './timingCaveats';
import { ToolButton, ToolHead } from './ToolHead';
import { useTask } from './useTask';

/** What side A is timed against. */
type Rival = 'b' | 'reference';

const RIVAL_NAMES = { b: 'Side B', reference: 'The reference' };

function rivalsIn({ b, reference }: Work): Rival[] {
  return (['b', 'reference'] as const).filter((rival) => (rival === 'b' ? b : isProgram(reference)));
}

async function benchmark(gpu: Gpu, timed: Work, rival: Rival, signal: AbortSignal): Promise<Timed> {
  const jobs = await (rival === 'reference'
    ? jobsWithReference(timed)
    : Promise.all([timed.a, sideB(timed)!].map((side) => loadJob(timed.lab, side, pageLoader))));
  const tolerance = rival === 'reference' ? timed.reference?.tolerance : undefined;
  return { ...(await benchmarkSides(gpu, jobs, tolerance, signal)), timed, rival, tolerance };
}

interface Timed extends BenchmarkReport {
  timed: Work;
  rival: Rival;
  tolerance?: Tolerance;
}

/** Times side A's program against side B's, or against the user's reference. */
export default function BenchmarkTool(): ReactNode {
  const work = useDocument((state) => state.work);
  const gpu = useRun((state) => state.gpu)!;
  const { result, failure, running, start, stop, clear } = useTask<Timed>();
  const rivals = rivalsIn(work);
  const [chosen, setChosen] = useState(rivals.at(0));
  const rival = rivals.find((each) => each === chosen) ?? rivals.at(0);
  const time = (against = rival) => {
    if (against) start((signal) => benchmark(gpu, useDocument.getState().work, against, signal));
  };
  const begin = (against = rival) => {
    setChosen(against);
    time(against);
  };
  const onOpen = useEffectEvent(time);
  useEffect(() => onOpen(), []);
  // A result goes with what it was timed against.
  const isGone = chosen !== undefined && chosen !== rival;
  const onGone = useEffectEvent(clear);
  useEffect(() => (isGone ? onGone() : undefined), [isGone]);

  const other = work.a.variant === 'literal' ? 'tuned' : 'literal';
  const hasVariants = !useLab().declaredInCode;
  const timeVariants = () => {
    changeSideB(() => ({ b: { variant: other } }));
    begin('b');
  };
  return (
    <>
      <ToolHead title="Benchmark" failure={failure}>
        {rivals.length > 1 && (
          <select
            aria-label="Time against"
            value={rival}
            onChange={({ target }) => begin(target.value as Rival)}
          >
            {rivals.map((each) => (
              <option key={each} value={each}>
                {RIVAL_NAMES[each]}
              </option>
            ))}
          </select>
        )}
        {rival && (
          <ToolButton title={running ? 'Stop' : 'Benchmark again'} run={running ? stop : () => begin()} />
        )}
        {!rival && hasVariants && <ToolButton title={`Benchmark the ${other} program`} run={timeVariants} />}
        <span className="muted">
          {!rival && `${hasVariants ? 'Or freeze' : 'Freeze'} the code or pin a side B, and change side A.`}
          {rival && running && 'Timing…'}
          {rival && result && result.timed !== work && 'The sides have changed since this benchmark.'}
        </span>
      </ToolHead>
      {result && <Result report={result} software={gpu.software} />}
    </>
  );
}

function Result({ report, software }: { report: Timed; software: boolean }): ReactNode {
  const { ratio, low, high, pairs, passes, clock, timed, rival, tolerance } = report;
  const [nameOfA, nameOfB] = rival === 'b' ? ['A', 'B'] : ['kernel', 'reference'];
  const article = rival === 'b' ? '' : 'the ';
  const headline = describeWinner(report, article + nameOfA, article + nameOfB);
  const standIn = rival === 'b' && Boolean(timed.b?.origins?.a ?? timed.b?.origins?.b);
  const { fine, wrong } = describeDisagreement(report, tolerance);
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
    ...wrong,
    standIn && "A reference or a file cannot be timed, so these are the sides' GPU programs.",
    ...timingCaveats(software, clock),
  ].filter((warning) => warning !== false);
  return (
    <div className="benchmark">
      <div role="status" aria-label="Benchmark result">
        <strong>{headline}</strong>
        <p>
          {nameOfB} ÷ {nameOfA} = {ratio.toFixed(3)}, 95% interval {low.toFixed(3)} to {high.toFixed(3)}, from{' '}
          {pairs} pairs of batches. {fine}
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
            <th>{nameOfA}</th>
            <th>{nameOfB}</th>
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
