import { useState, type ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { useCommands } from '../../viewer/commands/registry';
import { actions } from '../actions';

/** Room for the built-in programs' longest lines, if that leaves some for a picture. */
const WIDE = 'min(56vw, 940px)';

interface Props {
  /** The main file comes first. */
  paths: string[];
  open: string;
  isEdited: (path: string) => boolean;
  onOpen: () => void;
}

/** A tab for each file of the program. They wrap, so that no name is cut short. */
export function FileTabs({ paths, open, isEdited, onOpen }: Props): ReactNode {
  const show = (file: string) => {
    actions.setView({ file: file === paths[0] ? undefined : file });
    onOpen();
  };
  const [wide, setWide] = useState(false);
  const toggleWidth = () => {
    document.documentElement.style.setProperty('--workbench-width', wide ? '' : WIDE);
    setWide(!wide);
  };
  useCommands([
    {
      group: 'Code',
      title: 'Next file',
      keys: ['Shift+E'],
      disabled: paths.length < 2,
      run: () => show(paths[(paths.indexOf(open) + 1) % paths.length]),
    },
  ]);
  return (
    <div className="file-bar">
      <div className="tabs files" role="group" aria-label="Files">
        {paths.map((path) => {
          const name = path.split('/')[1];
          return (
            <CommandButton
              key={path}
              group="Code"
              title={`Open ${path}`}
              aria-label={isEdited(path) ? `${name} edited` : name}
              aria-pressed={path === open}
              run={() => show(path)}
            >
              {path === paths[0] ? name : name.replace('.wgsl', '')}
              {isEdited(path) && <span className="dot" role="img" aria-label="edited" />}
            </CommandButton>
          );
        })}
      </div>
      <CommandButton
        group="Code"
        title={wide ? 'Narrow the editor' : 'Widen the editor'}
        keys={['Shift+W']}
        icon={wide ? 'shrink' : 'enlarge'}
        run={toggleWidth}
      />
    </div>
  );
}
