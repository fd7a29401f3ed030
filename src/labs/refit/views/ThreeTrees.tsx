import { useCallback, useEffect, useRef, useState, type ReactNode } from 'react';
import type { Field } from '../../../core/field';
import { roundUp } from '../../../core/numbers';
import { readField } from '../../../engine/readback';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import type { ViewProps } from '../../../viewer/labView';
import { RAMP } from '../../../viewer/picture/colours';
import { useLatest } from '../../../viewer/useLatest';
import { useSize } from '../../../viewer/useSize';
import type { RefitParams } from '../params';
import { sceneOf } from './state';
import { useRebuilt } from './useBuilder';
import { useTraced } from './useTraced';
import { Viewport } from './Viewport';

interface ColumnProps extends ViewProps<RefitParams> {
  title: string;
  tree?: Field;
  stale?: boolean;
  hottest: number;
  /** Told a number of steps that few rays exceed. */
  onPeak?: (steps: number) => void;
  /** Stands in for the mean while the tree is not ready. */
  status?: ReactNode;
}

/** A large picture is judged by an even sample of this many rays. */
const SAMPLED_RAYS = 20_000;

function Column({ title, tree, stale, hottest, onPeak, status, ...props }: ColumnProps): ReactNode {
  const { device } = props.shown.gpu;
  const stage = useRef<HTMLDivElement>(null);
  const { traced, failure } = useTraced(props, { children: tree, stale, box: useSize(stage) });
  const steps = useLatest(
    useCallback(async () => {
      if (!traced) return undefined;
      const { data } = await readField(device, traced.run.fields.find('out_steps')!);
      const stride = Math.ceil(data.length / SAMPLED_RAYS);
      const sample = Uint32Array.from({ length: data.length / stride }, (_, i) => data[i * stride]).sort();
      return {
        mean: sample.reduce((sum, count) => sum + count, 0) / sample.length,
        peak: sample[Math.floor(0.99 * sample.length)],
      };
    }, [device, traced]),
  );
  useEffect(() => steps && onPeak?.(steps.peak), [steps, onPeak]);

  return (
    <section aria-label={title}>
      <header>
        <b>{title}</b>{' '}
        <span className="muted">{status ?? (steps && `${steps.mean.toFixed(1)} steps a ray`)}</span>
      </header>
      <div className="refit-stage" ref={stage}>
        <Viewport {...props} label={`${title}: picture`} traced={traced} />
        {failure && <p className="readout">{failure}</p>}
      </div>
      <div className="refit-stage">
        <Viewport {...props} label={`${title}: traversal steps`} traced={traced} hottest={hottest} />
      </div>
    </section>
  );
}

/** The same rays through a tree that was left alone, one that was refitted, and one built afresh. */
export default function ThreeTrees(props: ViewProps<RefitParams>): ReactNode {
  const { job } = props.shown;
  const { params, inputs } = job;
  const [building, setBuilding] = useState(true);
  const { children, share } = useRebuilt(sceneOf(job), params.time, building);
  const [peak, setPeak] = useState(1);
  // Coarse steps, so that the scale holds still while the scene moves.
  const hottest = roundUp(Math.max(peak, 1), Math.max(10, 10 ** Math.floor(Math.log10(peak)) / 5));
  const slow = !building || share > 0;
  const status = share < 1 && (slow || !children) && (
    <>
      {building ? `building, ${Math.round(100 * share)}%` : 'out of date'}
      <CommandButton
        group="This lab"
        title={building ? 'Cancel' : 'Rebuild'}
        keys={['U']}
        className="link"
        run={() => setBuilding(!building)}
      />
    </>
  );

  return (
    <div className="refit-view refit-trees">
      <div className="refit-columns">
        <Column {...props} title="Stale" tree={inputs.children} stale hottest={hottest} />
        <Column {...props} title="Refitted" tree={inputs.children} hottest={hottest} onPeak={setPeak} />
        <Column {...props} title="Rebuilt" tree={children} hottest={hottest} status={status || undefined} />
      </div>
      <div className="legend">
        0 <i className="ramp" style={{ background: `linear-gradient(to right, ${RAMP.join()})` }} /> {hottest}{' '}
        steps: nodes entered and triangles tested
      </div>
    </div>
  );
}
