import { useEffect, useMemo, type ReactNode } from 'react';
import { labFor } from '../../core/openLab';
import { findView } from '../../labs/views';
import { useFirstPicture } from '../../viewer/firstPicture';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { Viewer } from '../../viewer/Viewer';
import { actions } from '../actions';
import { OWN_SPACE, useDebug } from '../debug/state';
import { DropZone } from '../files/DropZone';
import { labOf } from '../labs';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { Banner } from './Banner';
import { Header } from './Header';
import { listenForKeys } from './keys';
import { Notice } from './Notice';
import { StatusBar } from './StatusBar';
import { Workbench } from './Workbench';
import './shell.css';

const Sidebar = lazyPart(async () => ({ default: (await import('../controls/Sidebar')).Sidebar }));
const Probes = lazyPart(() => import('../debug/Probes'));

export function App(): ReactNode {
  const lab = useDocument(({ work }) => labFor(labOf(work.lab), work.a).id);
  const view = useDocument((state) => state.view);
  const a = useRun((state) => (state.a?.job.lab.id === lab ? state.a : undefined));
  const b = useRun((state) => state.b);
  const failed = useRun(({ failure }) => failure !== undefined);
  const probing = useDebug(({ watches, checking }) => checking || watches.length > 0);
  const drawn = useFirstPicture();
  const explanation = useMemo(
    () =>
      a && view.selected && view.selected.space !== OWN_SPACE
        ? a.job.lab.explain(a.job, view.selected)
        : undefined,
    [a, view.selected],
  );
  useEffect(listenForKeys, []);

  return (
    <div className="app">
      <Header />
      <main className="stage">
        <Banner />
        {a ? (
          <Guard subject="The panels" retryOn={a}>
            <Viewer
              a={a}
              b={b}
              stale={failed}
              explanation={explanation}
              view={view}
              actions={actions}
              findView={findView}
            />
          </Guard>
        ) : (
          <p className="empty">
            {failed ? 'There is no picture until this is mended.' : 'Running the kernel…'}
          </p>
        )}
        {a && probing && (
          <Guard subject="The watches and the check" retryOn={a} loading={null}>
            <Probes shown={a} stale={failed} />
          </Guard>
        )}
      </main>
      {drawn && (
        <Guard subject="The controls" loading={null}>
          <Sidebar />
        </Guard>
      )}
      <Workbench explanation={explanation} />
      <StatusBar />
      <DropZone />
      <Notice />
    </div>
  );
}
