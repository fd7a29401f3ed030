import { useEffect, type ReactNode } from 'react';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { Sidebar } from '../controls/Sidebar';
import { DropZone } from '../files/DropZone';
import { keepOffline } from '../offline';
import { useRun } from '../run/state';
import { Columns, type Parts } from './Columns';
import { Details } from './Details';
import { Header } from './Header';
import { listenForKeys } from './keys';
import { useNarrow } from './layout';
import { Notice } from './Notice';
import PageCommands from './PageCommands';
import { useSideA } from './Pictures';
import { Stack } from './Stack';
import { Stage } from './Stage';
import { StatusBar } from './StatusBar';
import { Welcome } from './Welcome';
import './shell.css';
import './workbench.css';

const CodePane = lazyPart(() => import('./CodePane'));

export function App(): ReactNode {
  const sideA = useSideA();
  const narrow = useNarrow();
  const drawn = useRun((state) => state.drawn);
  useEffect(listenForKeys, []);
  useEffect(() => (drawn ? keepOffline() : undefined), [drawn]);

  const parts: Parts = {
    controls: (
      <Guard subject="The controls">
        <Sidebar />
      </Guard>
    ),
    stage: <Stage sideA={sideA} />,
    // Monaco is four times the weight of all else, so it waits for the first picture.
    code: drawn ? (
      <Guard subject="The editor">
        <CodePane />
      </Guard>
    ) : (
      <p className="empty">Loading…</p>
    ),
    details: <Details selection={sideA.selection} />,
  };
  return (
    <div className="app">
      <Header />
      <Welcome />
      {narrow ? <Stack {...parts} /> : <Columns {...parts} />}
      {!narrow && <StatusBar />}
      <PageCommands />
      <DropZone />
      <Notice />
    </div>
  );
}
