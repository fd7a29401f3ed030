import type { ReactNode } from 'react';
import { outcomeOf, worstOutcome, type Comparisons, type Outcome } from '../../core/compare';
import { isProgram } from '../../core/reference/code';
import { counted, formatDuration } from '../../core/text';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { Guard } from '../../viewer/Guard';
import { Icon } from '../../viewer/Icon';
import { lazyPart } from '../../viewer/lazyPart';
import { useRun, type Status, type Verdict as Ruling } from '../run/state';
import { useDocument } from '../store';
import { jumpToWrong } from './jumpToWrong';
import { showDetails } from './panes';

const Speedup = lazyPart(() => import('../reference/Speedup'));

type Ruled = Extract<Ruling, { state: 'ruled' }>;

const total = (comparisons: Comparisons, count: 'wrong' | 'undecided') =>
  Object.values(comparisons).reduce((sum, comparison) => sum + comparison[count], 0);

const TONES: Record<Outcome, string> = { matches: 'good', undecided: 'doubtful', differs: 'bad' };

function describe({ comparisons, unchecked }: Ruled): string {
  const undecided = total(comparisons, 'undecided');
  return {
    matches: [
      unchecked.length > 0
        ? `matches in ${Object.keys(comparisons).join(', ')}; ${unchecked.join(', ')} not checked`
        : 'matches reference',
      ...(undecided ? [`${undecided.toLocaleString('en')} undecided`] : []),
    ].join('; '),
    undecided: `differs in ${counted(undecided, 'undecided texel')}`,
    differs: `differs in ${counted(total(comparisons, 'wrong'), 'texel')}`,
  }[worstOutcome(comparisons)];
}

function verdictIn(status: Status): Ruling {
  if (status.phase === 'done') return status.verdict;
  if (status.phase !== 'failed') return { state: 'none', reason: 'checking…' };
  return { state: 'none', reason: status.failure.remedy === 'resume' ? 'paused' : 'not run' };
}

/** Whether the GPU's result is right, and what it costs. */
export function Verdict(): ReactNode {
  const verdict = verdictIn(useRun((state) => state.status));
  const timing = useRun((state) => state.timing);
  const software = useRun(({ gpu }) => gpu?.software);
  const comparisons = verdict.state === 'ruled' ? verdict.comparisons : {};
  const outcome = worstOutcome(comparisons);
  const atFault =
    outcome !== 'matches' && Object.entries(comparisons).find(([, each]) => outcomeOf(each) === outcome);
  const isPartial = verdict.state === 'ruled' && verdict.unchecked.length > 0 && !atFault;
  const cause = verdict.state === 'none' ? verdict.cause : undefined;
  const tone = isPartial || cause ? 'doubtful' : verdict.state === 'ruled' ? TONES[outcome] : 'waiting';
  const timesReference = useDocument(({ work }) => isProgram(work.reference)) && verdict.state === 'ruled';
  return (
    <div className="verdict">
      <span role="status" aria-label="Verdict" className={tone} title={cause}>
        {tone !== 'waiting' && <Icon name={tone === 'good' ? 'check' : 'warning'} />}
        {verdict.state === 'none' && verdict.reason}
        {verdict.state === 'ruled' && describe(verdict)}
      </span>
      {cause && (
        <button className="link" onClick={() => showDetails('verdict')}>
          Why?
        </button>
      )}
      {atFault && (
        <CommandButton
          group="Pictures"
          title="Go to the first wrong texel"
          keys={['J']}
          className="link"
          run={() => jumpToWrong(...atFault)}
        >
          Go to first
        </CommandButton>
      )}
      {timing && (
        <button
          className="time"
          title="GPU time for the results alone. Click for each pass."
          onClick={() => showDetails('timing')}
        >
          {formatDuration(timing.microseconds)}
          {software && <span className="muted"> in software</span>}
        </button>
      )}
      {timing && timesReference && (
        <Guard subject="The reference's time" loading={null}>
          <Speedup timing={timing} />
        </Guard>
      )}
    </div>
  );
}
