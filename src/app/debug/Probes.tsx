import type { ReactNode } from 'react';
import type { Shown } from '../../viewer/labView';
import { InspectPanel } from './InspectPanel';
import { useDebug } from './state';
import { WatchPanel } from './WatchPanel';
import './probes.css';

/** The watches and the inspection, under the lab's own panels. */
export default function Probes({ shown, stale }: { shown: Shown; stale: boolean }): ReactNode {
  const watches = useDebug((state) => state.watches);
  const inspecting = useDebug((state) => state.inspecting);
  return (
    <div className={stale ? 'probes outdated' : 'probes'}>
      {inspecting && <InspectPanel shown={shown} />}
      {watches.toReversed().map((watch) => (
        <WatchPanel key={watch.id} shown={shown} watch={watch} />
      ))}
    </div>
  );
}
