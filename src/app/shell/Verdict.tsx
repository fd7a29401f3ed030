import type { ReactNode } from 'react';
import type { Comparisons } from '../../core/compare';
import { counted, formatDuration } from '../../core/text';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { Icon } from '../../viewer/Icon';
import { attempt } from '../notices';
import { useRun } from '../run/state';
import { showDetails } from './panes';

const total = (comparisons: Comparisons, count: 'wrong' | 'undecided') =>
  Object.values(comparisons).reduce((sum, comparison) => sum + comparison[count], 0);

/** Whether the GPU's result is right, and what it costs. */
export function Verdict(): ReactNode {
  const verdict = useRun((state) => state.verdict);
  const timing = useRun((state) => state.timing);
  const software = useRun(({ gpu }) => gpu?.software);
  const comparisons = verdict.state === 'ruled' ? verdict.comparisons : {};
  const firstWrong = Object.entries(comparisons).find(([, { wrong }]) => wrong > 0);
  const undecided = total(comparisons, 'undecided');
  const tone = verdict.state !== 'ruled' ? 'waiting' : firstWrong ? 'bad' : 'good';
  return (
    <div className="verdict">
      <span role="status" aria-label="Verdict" className={tone}>
        {tone !== 'waiting' && <Icon name={firstWrong ? 'warning' : 'check'} />}
        {verdict.state === 'checking' && 'checking…'}
        {verdict.state === 'none' && verdict.reason}
        {tone === 'good' &&
          `matches reference${undecided ? `; ${undecided.toLocaleString('en')} undecided` : ''}`}
        {firstWrong && `differs in ${counted(total(comparisons, 'wrong'), 'texel')}`}
      </span>
      {firstWrong && (
        <CommandButton
          group="Pictures"
          title="Go to the first wrong texel"
          keys={['J']}
          className="link"
          run={() => attempt(import('./jumpToWrong').then(({ jumpToWrong }) => jumpToWrong(...firstWrong)))}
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
    </div>
  );
}
