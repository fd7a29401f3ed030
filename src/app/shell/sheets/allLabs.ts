import { useEffect, useState } from 'react';
import type { Lab } from '../../../core/lab';
import { labsInPageOrder, loadLab } from '../../../labs';
import { attempt } from '../../notices';

/** Every lab, for its presets; none until they have loaded. */
export function useAllLabs(): Lab[] {
  const [labs, setLabs] = useState<Lab[]>([]);
  useEffect(() => attempt(Promise.all(labsInPageOrder.map((id) => loadLab(id))).then(setLabs)), []);
  return labs;
}
