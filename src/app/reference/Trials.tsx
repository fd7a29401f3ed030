import { useState, type ReactNode } from 'react';
import type { Job } from '../../core/job';
import { alike } from '../../core/memo';
import { describeTrials, tryInputs, type TrialResult } from '../../core/reference/tryInputs';
import { loadJob } from '../../labs';
import { Icon } from '../../viewer/Icon';
import { withoutPreset } from '../actions';
import { ToolButton } from '../compare/ToolHead';
import { useTask } from '../compare/useTask';
import { pageLoader } from '../files/loader';
import { ReferenceWorker } from '../run/reference';
import { useRun } from '../run/state';
import { currentDocument, setDocument, useDocument, type Work } from '../store';
import { pageLoaders, solveApart } from './pageTools';

interface Tried {
  work: Work;
  results: TrialResult[];
}

/** Puts a trial's data and sizes in the document, in one undo step. The code stays as it is now. */
function openTrial({ side }: TrialResult): void {
  const document = currentDocument();
  const { params, inputs, sample } = side!;
  const { b } = withoutPreset(document);
  const view = { compare: document.view.compare, file: document.view.file };
  setDocument({ ...document, preset: undefined, a: { ...document.a, params, inputs, sample }, b, view });
}

/** Runs the kernel and its reference on other inputs, and opens the first on which they differ. */
export function Trials(): ReactNode {
  const gpu = useRun((state) => state.gpu)!;
  const work = useDocument((state) => state.work);
  const { result, failure, running, start, stop } = useTask<Tried>();
  const [seed, setSeed] = useState(1);

  const begin = () => {
    setSeed(seed + 1);
    start(async (signal, report) => {
      const { lab, a, reference } = work;
      const judges = new ReferenceWorker();
      signal.addEventListener('abort', () => judges.stop());
      const tools = { ...pageLoaders, judges, solve: (job: Job) => solveApart(gpu, job) };
      const kernel = { labId: lab, side: a, job: await loadJob(lab, a, pageLoader) };
      const results: TrialResult[] = [];
      try {
        for await (const each of tryInputs(kernel, reference, tools, seed)) {
          signal.throwIfAborted();
          report({ work, results: [...results, each] });
          results.push(each);
        }
      } finally {
        judges.stop();
      }
      const found = results.find(({ outcome }) => outcome === 'differs');
      if (found && useDocument.getState().work === work) openTrial(found);
      return { work, results };
    });
  };

  const { edits, shader, variant } = work.a;
  const before = result?.work;
  const isStale =
    before &&
    !alike(
      [edits, shader, variant, work.reference],
      [before.a.edits, before.a.shader, before.a.variant, before.reference],
    );
  const summary = running
    ? 'Trying…'
    : !result
      ? 'Seeded random data, odd sizes and special floats.'
      : `${describeTrials(result.results)}.${isStale ? ' The code or the reference has changed since.' : ''}`;
  return (
    <div className="trials">
      <div className="tool-head">
        <ToolButton title={running ? 'Stop' : 'Try other inputs'} run={running ? stop : begin} />
        <span
          role="status"
          aria-label="Other inputs"
          className={failure ? 'failure' : result ? undefined : 'muted'}
        >
          {failure ?? summary}
        </span>
      </div>
      <ul className={isStale ? 'stale' : undefined}>
        {result?.results.map((each, index) => (
          <Row key={index} result={each} isOpen={each.side?.inputs === work.a.inputs} />
        ))}
      </ul>
    </div>
  );
}

function Row({ result, isOpen }: { result: TrialResult; isOpen: boolean }): ReactNode {
  const { title, detail, outcome, notes, side } = result;
  return (
    <li className={outcome} aria-current={isOpen}>
      <span className="outcome">
        {outcome !== 'skipped' && <Icon name={outcome === 'matches' ? 'check' : 'warning'} />} {outcome}
      </span>
      <span>
        {title} <span className="muted">{detail}</span>
        {notes.map((note) => (
          <small key={note}>{note}</small>
        ))}
      </span>
      {side && (
        <button
          className="link"
          disabled={isOpen}
          aria-label={`Open ${title} ${detail}`}
          onClick={() => openTrial(result)}
        >
          {isOpen ? 'Opened' : 'Open'}
        </button>
      )}
    </li>
  );
}
