import type { ReactNode } from 'react';
import type { Comparison, Comparisons } from '../../core/compare';
import { byteLength, dtypes } from '../../core/field';
import { counted, formatDuration } from '../../core/text';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { focusOn } from '../../viewer/focus';
import { Icon } from '../../viewer/Icon';
import { actions } from '../actions';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { showDetails } from './panes';

const total = (comparisons: Comparisons, count: 'wrong' | 'undecided') =>
  Object.values(comparisons).reduce((sum, comparison) => sum + comparison[count], 0);

/** Selects an output's first wrong texel and brings it to the middle, in whichever panel shows that output. */
export function jumpToWrong(output: string, { firstWrong, shape }: Comparison): void {
  const { job } = useRun.getState().a!;
  const panel = job.lab.panels(job).find((each) => 'field' in each && each.field === `out_${output}`);
  showDetails('verdict');
  if (!firstWrong || !panel || !('field' in panel)) return;
  const { dtype } = job.outputs[output];
  const index = firstWrong.position.reduce((flat, at, axis) => flat * shape[axis] + at, 0);
  const shownAs = panel.as ?? { dtype, shape };
  const [height, width = 1] = shownAs.shape;
  const texelBytes = byteLength({ dtype: shownAs.dtype, shape: shownAs.shape.slice(2) });
  const texel = Math.max(
    0,
    Math.floor((index * dtypes[dtype].bytes - (panel.as?.byteOffset ?? 0)) / texelBytes),
  );
  actions.setView(focusOn(texel, { width, height }, panel.space, useDocument.getState().view));
}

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
          run={() => jumpToWrong(...firstWrong)}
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
