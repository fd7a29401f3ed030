import type { ReactNode } from 'react';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { useOpenTool } from '../compare/openTool';
import { notePanel, useIsDebugging } from '../debug/place';
import { useDebug } from '../debug/state';
import { Setup } from '../shader/Setup';
import { Banner } from './Banner';
import { Pictures, type SideA } from './Pictures';

const Probes = lazyPart(() => import('../debug/Probes'));

/** The middle of the page: the pictures, and what stands above and under them. */
export function Stage({ sideA }: { sideA: SideA }): ReactNode {
  const { a, failed } = sideA;
  const probing = useDebug(({ watches, inspecting }) => inspecting || watches.length > 0);
  const debugging = useIsDebugging();
  const hasDrawer = useOpenTool(({ open }) => open !== undefined);
  return (
    <main className="stage" onPointerDownCapture={notePanel}>
      <Banner />
      <Pictures {...sideA} />
      <Setup crowded={probing || debugging || hasDrawer} />
      {a && (probing || debugging) && (
        <Guard subject="The debugging tools" retryOn={a} loading={null}>
          <Probes shown={a} stale={failed} />
        </Guard>
      )}
    </main>
  );
}
