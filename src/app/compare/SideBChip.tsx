import type { ReactNode } from 'react';
import { Icon } from '../../viewer/Icon';
import { removeSideB } from '../actions';
import { useDocument } from '../store';
import { describeSideB } from './sideB';

/** Says what side B is, and offers to remove it. */
export default function SideBChip(): ReactNode {
  const work = useDocument((state) => state.work);
  if (!work.b) return null;
  const differences = describeSideB(work);
  return (
    <span className="chip">
      <span title={differences}>B: {differences}</span>
      <button className="icon" aria-label="Remove side B" title="Remove side B" onClick={removeSideB}>
        <Icon name="close" />
      </button>
    </span>
  );
}
