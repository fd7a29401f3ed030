import type { ReactNode } from 'react';
import { counted } from '../../core/text';
import { useCommands } from '../../viewer/commands/registry';
import { actions } from '../actions';

interface Props {
  /** The main file comes first. */
  paths: string[];
  /** The WGSL that they were turned into, if they are in another language. */
  generated?: string;
  open: string;
  isEdited: (path: string) => boolean;
  onOpen: () => void;
}

const nameOf = (path: string) => path.split('/').at(-1)!;

/** One row: a tab for the main file, the open one and those that were edited, and a list of all the imports. */
export function FileTabs({ paths: files, generated, open, isEdited, onOpen }: Props): ReactNode {
  const paths = generated ? files.toSpliced(1, 0, generated) : files;
  const show = (file: string) => {
    actions.setView({ file: file === paths[0] ? undefined : file });
    onOpen();
  };
  useCommands([
    {
      group: 'Code',
      title: 'Next file',
      keys: ['Shift+E'],
      disabled: paths.length < 2,
      run: () => show(paths[(paths.indexOf(open) + 1) % paths.length]),
    },
    ...paths.map((path) => ({ group: 'Code' as const, title: `Open ${path}`, run: () => show(path) })),
  ]);
  const [main, ...imports] = files;
  const tabs = paths.filter((path) => path === main || path === generated || path === open || isEdited(path));
  return (
    <div className="file-bar">
      <div className="tabs files" role="group" aria-label="Files">
        {tabs.map((path) => (
          <button
            key={path}
            title={path}
            aria-label={isEdited(path) ? `${nameOf(path)} edited` : nameOf(path)}
            aria-pressed={path === open}
            onClick={() => show(path)}
          >
            {nameOf(path)}
            {isEdited(path) && <span className="dot" role="img" aria-label="edited" />}
          </button>
        ))}
      </div>
      {imports.length > 0 && (
        <select aria-label="Imported files" value="" onChange={({ target }) => show(target.value)}>
          <option value="" hidden>
            {counted(imports.length, 'import')}
          </option>
          {imports.map((path) => (
            <option key={path}>{path}</option>
          ))}
        </select>
      )}
    </div>
  );
}
