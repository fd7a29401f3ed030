import type { ReactNode } from 'react';
import type { Shown } from '../../viewer/labView';
import { CheckPanel } from './CheckPanel';
import { useDebug } from './state';
import { WatchPanel } from './WatchPanel';
import './probes.css';

/** The watches and the check, under the lab's own panels. */
export default function Probes({ shown, stale }: { shown: Shown; stale: boolean }): ReactNode {
  const watches = useDebug((state) => state.watches);
  const checking = useDebug((state) => state.checking);
  return (
    <div className={stale ? 'probes outdated' : 'probes'}>
      {checking && <CheckPanel shown={shown} />}
      {watches.toReversed().map((watch) => (
        <WatchPanel key={watch.id} shown={shown} watch={watch} />
      ))}
    </div>
  );
}
