import { useEffect, useState } from 'react';
import type { Lab } from '../../../core/lab';
import { labTitles, loadLab } from '../../../labs';
import { attempt } from '../../notices';

/** Every lab, for its presets; none until they have loaded. */
export function useAllLabs(): Lab[] {
  const [labs, setLabs] = useState<Lab[]>([]);
  useEffect(() => attempt(Promise.all(Object.keys(labTitles).map((id) => loadLab(id))).then(setLabs)), []);
  return labs;
}
