import type { ReactNode } from 'react';
import { programOf } from '../../core/share';
import { Guard } from '../../viewer/Guard';
import { lazyPart } from '../../viewer/lazyPart';
import { useLab } from '../labs';
import { useDocument } from '../store';

const SetupTable = lazyPart(() => import('./SetupTable'));

/** How the user's own code is run. A program as it ships says that in its directives, and has no table. */
export function Setup({ crowded }: { crowded: boolean }): ReactNode {
  const side = useDocument(({ work }) => work.a);
  const lab = useLab();
  const main = programOf(lab, side);
  if (!lab.setup || !(side.shader?.setup || Object.hasOwn(side.edits, main))) return null;
  return (
    <Guard subject="The set-up" retryOn={side} loading={null}>
      <SetupTable key={main} lab={lab} side={side} main={main} crowded={crowded} />
    </Guard>
  );
}
