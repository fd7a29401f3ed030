import { useEffect, type ReactNode } from 'react';
import { useFirstPicture } from '../../viewer/firstPicture';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { useDebug } from '../debug/state';
import { DropZone } from '../files/DropZone';
import { keepOffline } from '../offline';
import { Banner } from './Banner';
import { Header } from './Header';
import { listenForKeys } from './keys';
import { Notice } from './Notice';
import { Pictures, useSideA } from './Pictures';
import { StatusBar } from './StatusBar';
import { Workbench } from './Workbench';
import './shell.css';

const Sidebar = lazyPart(async () => ({ default: (await import('../controls/Sidebar')).Sidebar }));
const Probes = lazyPart(() => import('../debug/Probes'));

export function App(): ReactNode {
  const sideA = useSideA();
  const { a, failed, explanation } = sideA;
  const probing = useDebug(({ watches, inspecting }) => inspecting || watches.length > 0);
  const drawn = useFirstPicture();
  useEffect(listenForKeys, []);
  useEffect(keepOffline, []);

  return (
    <div className="app">
      <Header />
      <main className="stage">
        <Banner />
        <Pictures {...sideA} />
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
