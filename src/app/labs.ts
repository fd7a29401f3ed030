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

useDocument.subscribe(({ work }, before) => {
  if (work === before.work) return;
  loadLabs(work).then(
    ({ a, b }) =>
      useDocument.setState((now) =>
        now.work === work && (now.labs.a !== a || now.labs.b !== b) ? { labs: { a, b } } : now,
      ),
    // The session loads them too, and reports a failure.
    () => {},
  );
});
