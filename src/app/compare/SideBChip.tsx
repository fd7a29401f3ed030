import type { ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { removeSideB } from '../actions';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { describeSideB } from './sideB';

/** Says what side B is, and offers to remove it. */
export default function SideBChip(): ReactNode {
  const work = useDocument((state) => state.work);
  const values = useRun(({ b }) => b?.job.params);
  const differences = work.b && describeSideB(work, values);
  return (
    <span className="chip" hidden={!work.b}>
      <span title={differences}>B: {differences}</span>
      <CommandButton
        group="Compare"
        title="Remove side B"
        keys={['Shift+B']}
        icon="close"
        disabled={!work.b}
        run={removeSideB}
      />
    </span>
  );
}
