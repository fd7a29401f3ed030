import { firstFault, type Comparison } from '../../core/compare';
import { byteLength, dtypes, ravel } from '../../core/field';
import { focusOn } from '../../viewer/focus';
import { actions } from '../actions';
import { debug } from '../debug/place';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { showDetails } from './panes';

/**
 * Selects an output's first wrong texel and brings it to the middle, in whichever panel shows that output, or else its node
 * or keypoint. The debugger goes to the statement that wrote it.
 */
export function jumpToWrong(output: string, comparison: Comparison): void {
  const [firstWrong, { shape }] = [firstFault(comparison), comparison];
  const { job } = useRun.getState().a!;
  const panel = job.lab.panels(job).find((each) => 'field' in each && each.field === `out_${output}`);
  showDetails('verdict');
  if (!firstWrong) return;
  const { dtype } = job.outputs[output];
  const index = ravel(firstWrong.position, shape);
  const { bytes } = dtypes[dtype];
  const stepToIt = () => debug({ stretch: { field: `out_${output}`, offset: index * bytes, bytes } });
  if (!panel || !('field' in panel)) {
    const owner = job.lab.ownerOf?.(job, output, firstWrong.position);
    if (owner) actions.select(owner.texel);
    return stepToIt();
  }
  const shownAs = panel.as ?? { dtype, shape };
  const [height, width = 1] = shownAs.shape;
  const texelBytes = byteLength({ dtype: shownAs.dtype, shape: shownAs.shape.slice(2) });
  const texel = Math.max(0, Math.floor((index * bytes - (panel.as?.byteOffset ?? 0)) / texelBytes));
  actions.setView(focusOn(texel, { width, height }, panel.space, useDocument.getState().view));
  stepToIt();
}
