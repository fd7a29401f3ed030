import { programOf } from '../../core/share';
import { reachableFiles } from '../../core/sources';
import { useDocument } from '../store';
import { followEdits, useDebug } from './state';

/** Keeps the watches on their expressions as the document's code changes. */
export function keepWatches(): void {
  useDocument.subscribe(({ work, labs }, before) => {
    if (useDebug.getState().watches.length === 0 || (work === before.work && labs === before.labs)) return;
    followEdits(reachableFiles({ ...labs.a.files, ...work.a.edits }, programOf(labs.a, work.a)));
  });
}
