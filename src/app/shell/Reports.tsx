import type { ReactNode } from 'react';
import { describeDifferences } from '../../core/compare';
import { describeTolerance, referenceName } from '../../core/reference/code';
import { formatDuration } from '../../core/text';
import { Steps } from '../../viewer/Steps';
import { problemsOf, useRun } from '../run/state';
import { useDocument } from '../store';
import { jumpToWrong } from './jumpToWrong';
import { revealInEditor } from './panes';

export function Problems(): ReactNode {
  const problems = useRun(problemsOf);
  if (problems.length === 0) return <p className="empty">No errors or warnings.</p>;
  return problems.map((problem, index) => (
    <button key={index} className={`report ${problem.severity}`} onClick={() => revealInEditor(problem)}>
      <span className="muted">
        {problem.file}:{problem.line}:{problem.column}
      </span>{' '}
      {problem.message}
    </button>
  ));
}

/** The verdict, output by output. */
export function Outputs(): ReactNode {
  const status = useRun((state) => state.status);
  const verdict = status.phase === 'done' ? status.verdict : undefined;
  const reference = useDocument(({ work }) => work.reference);
  if (verdict?.state === 'none' && verdict.cause) return <p className="report error">{verdict.cause}</p>;
  if (verdict?.state !== 'ruled')
    return (
      <p className="empty">
        {verdict || status.phase === 'failed' ? 'Nothing has been compared.' : 'The reference is running…'}
      </p>
    );
  const entries = Object.entries(verdict.comparisons);
  const rows = entries.map(([name, { total, close, undecided, wrong }]) => [
    name,
    ...[total - close - undecided - wrong, close, undecided, wrong].map((count) =>
      count.toLocaleString('en'),
    ),
  ]);
  const left =
    verdict.unchecked.length > 0
      ? `Not checked, since the reference does not give it: ${verdict.unchecked.join(', ')}. `
      : '';
  const text = reference?.tolerance
    ? `Texels must agree ${describeTolerance(reference.tolerance)}. Close ones do, with other bits.`
    : 'Close texels are within what rounding on a GPU explains. In undecided ones the right answer itself hangs on rounding; if over 1% of an output are undecided, it is no match.';
  return (
    <>
      {entries.map(([name, comparison]) =>
        describeDifferences({ [name]: comparison }).map((line) => (
          <button key={name} className="report error" onClick={() => jumpToWrong(name, comparison)}>
            {line}
          </button>
        )),
      )}
      <Steps
        steps={[
          {
            title: `Texels against ${reference ? referenceName(reference) : 'the CPU reference'}`,
            text: left + text,
            table: { head: ['output', 'exact', 'close', 'undecided', 'wrong'], rows },
          },
        ]}
      />
    </>
  );
}

export function Times(): ReactNode {
  const timing = useRun((state) => state.timing);
  const software = useRun(({ gpu }) => gpu?.software);
  if (!timing) return <p className="empty">The time is measured once nothing is changing.</p>;
  const text = [
    'Only the results are timed: outputs that just feed a panel are left out.',
    software && 'This adapter runs on the CPU, so its times say nothing about a GPU.',
    timing.clock === 'wall'
      ? 'It has no timestamps, so this is the wall clock.'
      : 'A pass timed alone reads a few microseconds long.',
  ];
  const rows = timing.passes.map(({ name, dispatches, microseconds }) => [
    name,
    String(dispatches),
    formatDuration(microseconds),
  ]);
  const table = rows.length > 0 ? { head: ['pass', 'dispatches', 'time'], rows } : undefined;
  return (
    <Steps
      steps={[
        {
          title: `${formatDuration(timing.microseconds)} per run`,
          text: text.filter(Boolean).join(' '),
          table,
        },
      ]}
    />
  );
}
