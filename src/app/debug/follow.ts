import { programOf } from '../../core/share';
import { filesFor, reachableFiles } from '../../core/sources';
import { generatedFileOf } from '../../core/translation';
import { useDocument } from '../store';
import { followEdits, useDebug } from './state';

/** Keeps the watches on their expressions as the document's code changes. */
export function keepWatches(): void {
  useDocument.subscribe(({ work, labs }, before) => {
    if (useDebug.getState().watches.length === 0 || (work === before.work && labs === before.labs)) return;
    const main = programOf(labs.a, work.a);
    const wgsl = labs.a.translated?.wgsl;
    followEdits({
      ...reachableFiles(filesFor(labs.a.files, work.a, main), main),
      ...(wgsl && { [generatedFileOf(main)]: wgsl }),
    });
  });
}
