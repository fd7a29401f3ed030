import { createElement, Suspense, type ComponentType, type ReactNode } from 'react';
import type { Side } from '../../core/document';
import type { Lab } from '../../core/lab';
import { paramsOf } from '../../core/resolve';
import { findView } from '../../labs/views';
import { Guard } from '../../viewer/Guard';
import type { ToolProps } from '../../viewer/labTools';
import { actions } from '../actions';
import { notify } from '../notices';
import { useRun } from '../run/state';

/** A lab's own tools for its inputs, if it has any. */
export function LabTools({ lab, side }: { lab: Lab; side: Side }): ReactNode {
  const loaded = useRun((state) => state.loaded);
  const Tools: ComponentType<ToolProps> | undefined = findView(lab.id, 'Tools');
  if (!Tools || loaded?.lab !== lab.id) return undefined;
  const names = Object.entries(side.inputs).flatMap(([input, ref]) =>
    ref.kind === 'file' ? [[input, ref.name]] : [],
  );
  const props = {
    inputs: loaded.inputs,
    fileNames: Object.fromEntries(names),
    params: paramsOf(lab, side),
    actions,
    replaceFile: async (input: string, file: File) =>
      (await import('./replaceFile')).replaceFile(input, file),
    notify,
  };
  return (
    <Guard subject="The tools" retryOn={loaded}>
      <Suspense>{createElement(Tools, props)}</Suspense>
    </Guard>
  );
}
