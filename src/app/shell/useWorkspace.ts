import { useMemo } from 'react';
import { programOf } from '../../core/share';
import { filesFor, reachableFiles } from '../../core/sources';
import type { EditorWorkspace } from '../../editor/providers';
import { labTitles } from '../../labs';
import { useLab } from '../labs';
import { useRun } from '../run/state';
import { renameField } from '../shader/renameField';
import { useDocument } from '../store';

/** The code of side A, and the names that it may use. Those that only a run can list come from the last good one. */
export function useWorkspace(): EditorWorkspace {
  const side = useDocument(({ work }) => work.a);
  const job = useRun(({ a }) => a?.job);
  const lab = useLab();
  const { edits, imported } = side;
  const main = programOf(lab, side);
  const code = useMemo(() => {
    const files = filesFor(lab.files, { edits, imported }, main);
    const declares = Boolean(lab.declaredInCode);
    return {
      files,
      program: Object.keys(reachableFiles(files, main)),
      declares,
      onFieldRenamed: renameField,
      folders: declares ? Object.keys(labTitles) : [],
    };
  }, [lab, edits, imported, main]);
  return useMemo(
    () => ({
      ...code,
      values: [
        ...Object.keys({ ...job?.values, ...lab.params }),
        ...(code.declares ? ['time', 'frame', 'pointer'] : []),
      ],
      fields: [
        ...Object.keys({ ...job?.inputs, ...job?.tables }).map((name) => `in_${name}`),
        ...Object.keys(job?.outputs ?? {}).map((name) => `out_${name}`),
      ],
    }),
    [code, job, lab],
  );
}
