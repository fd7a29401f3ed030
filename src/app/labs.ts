import type { Lab } from '../core/lab';
import { loadLabs } from '../labs';
import { useDocument } from './store';

/** The lab of side A. After an edit of code that declares its lab, this is the earlier one until the new one is made. */
export function currentLab(): Lab {
  return useDocument.getState().labs.a;
}

export function useLab(): Lab {
  return useDocument(({ labs }) => labs.a);
}

/** Makes the labs for the present code, also when that has not changed: its compiler may have failed to load before. */
export function refreshLabs(): void {
  const { work } = useDocument.getState();
  loadLabs(work).then(
    (labs) =>
      useDocument.setState((now) => {
        if (now.work !== work) return now;
        const isNew = (['a', 'b', 'reference'] as const).some((side) => now.labs[side] !== labs[side]);
        return isNew ? { labs } : now;
      }),
    // The session loads them too, and reports a failure.
    () => {},
  );
}

useDocument.subscribe(({ work }, before) => work !== before.work && refreshLabs());
