import type { ReactNode } from 'react';
import { memo } from '../../../core/memo';
import { clamp } from '../../../core/numbers';
import { counted, hex } from '../../../core/text';
import { Pager } from '../../../viewer/grids/Pager';
import type { ViewProps } from '../../../viewer/labView';
import { Steps } from '../../../viewer/Steps';
import type { StoreParams } from '../params';
import { traceStore } from '../store/explain';
import { BYTES } from '../store/panels';
import { landedBytes, storeAt } from '../store/reference';
import './surface.css';

// A trace reads the whole list before its store, and a pan or zoom draws this view again.
const traceOf = memo(traceStore, 1);

export default function Stepper({ shown, view, actions }: ViewProps<StoreParams>): ReactNode {
  const task = shown.job;
  const { surface, stores } = task.inputs;
  const [count] = stores.shape;
  const step = clamp(Math.round(Number(view.lab?.step)) || 1, 1, count);
  if (count === 0) return <p className="empty">There is no store to step through. Type one under Stores.</p>;

  const go = (to: number) => {
    const store = storeAt(stores, to - 1);
    const selected = landedBytes(store, surface) > 0 ? { x: store.x, y: store.y, space: BYTES } : undefined;
    actions.setView({ lab: { ...view.lab, step: to }, selected });
  };
  const store = storeAt(stores, step - 1);
  return (
    <div className="stepper whole">
      <div className="stepper-controls">
        <Pager noun="store" value={step} first={1} last={count} onChange={go} />
        <p>
          {counted(store.count, 'byte')} of <code>{hex(store.value, 2 * store.count)}</code>, lowest first, at
          byte {store.x} of row {store.y}
        </p>
      </div>
      <Steps steps={traceOf(task, step - 1)} />
    </div>
  );
}
