import type { ReactNode } from 'react';
import type { Shown } from '../../viewer/labView';
import { DebugPanel } from './DebugPanel';
import { InspectPanel } from './InspectPanel';
import { useIsDebugging } from './place';
import { useDebug } from './state';
import { WatchPanel } from './WatchPanel';
import './probes.css';

/** The debugger, the inspection and the watches, under the lab's own panels. */
export default function Probes({ shown, stale }: { shown: Shown; stale: boolean }): ReactNode {
  const watches = useDebug((state) => state.watches);
  const inspecting = useDebug((state) => state.inspecting);
  const debugging = useIsDebugging();
  return (
    <div className={stale ? 'probes outdated' : 'probes'}>
      {debugging && <DebugPanel shown={shown} />}
      {inspecting && <InspectPanel shown={shown} />}
      {watches.toReversed().map((watch) => (
        <WatchPanel key={watch.id} shown={shown} watch={watch} />
      ))}
    </div>
  );
}
