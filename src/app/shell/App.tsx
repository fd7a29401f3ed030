import { useEffect, type ReactNode } from 'react';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { Sidebar } from '../controls/Sidebar';
import { notePanel, useIsDebugging } from '../debug/place';
import { useDebug } from '../debug/state';
import { DropZone } from '../files/DropZone';
import { keepOffline } from '../offline';
import { useRun } from '../run/state';
import { Banner } from './Banner';
import { Header } from './Header';
import { listenForKeys } from './keys';
import { Notice } from './Notice';
import PageCommands from './PageCommands';
import { Pictures, useSideA } from './Pictures';
import { StatusBar } from './StatusBar';
import { Workbench } from './Workbench';
import './shell.css';

const Probes = lazyPart(() => import('../debug/Probes'));

export function App(): ReactNode {
  const sideA = useSideA();
  const { a, failed, selection } = sideA;
  const probing = useDebug(({ watches, inspecting }) => inspecting || watches.length > 0);
  const debugging = useIsDebugging();
  const drawn = useRun((state) => state.drawn);
  useEffect(listenForKeys, []);
  useEffect(() => (drawn ? keepOffline() : undefined), [drawn]);

  return (
    <div className="app">
      <Header />
      <main className="stage" onPointerDownCapture={notePanel}>
        <Banner />
        <Pictures {...sideA} />
        {a && (probing || debugging) && (
          <Guard subject="The debugging tools" retryOn={a} loading={null}>
            <Probes shown={a} stale={failed} />
          </Guard>
        )}
      </main>
      <Guard subject="The controls">
        <Sidebar />
      </Guard>
      <Workbench selection={selection} />
      <StatusBar />
      <PageCommands />
      <DropZone />
      <Notice />
    </div>
  );
}
