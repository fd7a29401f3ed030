import { useMemo } from 'react';
import { isOpen } from '../../core/openLab';
import { programOf } from '../../core/share';
import { reachableFiles } from '../../core/sources';
import type { EditorWorkspace } from '../../editor/providers';
import { labTitles } from '../../labs';
import { labOf } from '../labs';
import { useRun } from '../run/state';
import { useDocument } from '../store';

/** The code of side A, and the names that it may use. Those that only a run can list come from the last good one. */
export function useWorkspace(): EditorWorkspace {
  const { lab: id, a: side } = useDocument(({ work }) => work);
  const job = useRun(({ a }) => a?.job);
  const lab = labOf(id);
  const { edits } = side;
  const main = programOf(lab, side);
  const code = useMemo(() => {
    const files = { ...lab.files, ...edits };
    const declares = isOpen(lab);
    return {
      files,
      program: Object.keys(reachableFiles(files, main)),
      declares,
      folders: declares ? Object.keys(labTitles) : [],
    };
  }, [lab, edits, main]);
  return useMemo(
    () => ({
      ...code,
      values: [
        ...Object.keys({ ...job?.values, ...lab.params }),
        ...(code.declares ? ['time', 'frame', 'pointer'] : []),
      ],
      fields: [
        ...Object.keys({ ...job?.inputSpecs, ...job?.tables }).map((name) => `in_${name}`),
        ...Object.keys(job?.outputs ?? {}).map((name) => `out_${name}`),
      ],
    }),
    [code, job, lab],
  );
}
