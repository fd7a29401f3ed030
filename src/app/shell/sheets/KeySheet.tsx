import type { ReactNode } from 'react';
import { keyLabel } from '../../../viewer/commands/keyNames';
import { groups, listCommands, useRegistry, type Command } from '../../../viewer/commands/registry';
import { Dialog } from '../../../viewer/Dialog';
import './commands.css';

type Line = Pick<Command, 'title' | 'keys' | 'disabled'>;

/** What a part does with a key while it has the focus. These are no commands, since they act on that part alone. */
const IN_FOCUS: Record<string, Line[]> = {
  'In a picture': [
    { title: 'Select the next texel', keys: ['←↑↓→'] },
    { title: 'Ten texels on', keys: ['Shift+←↑↓→'] },
    { title: 'Pan', keys: ['Mod+←↑↓→'] },
  ],
  'In the editor': [
    { title: 'Watch the selection', keys: ['Alt+W'] },
    { title: 'Complete', keys: ['Ctrl+Space'] },
    { title: 'Find', keys: ['Mod+F'] },
    { title: 'Rename', keys: ['F2'] },
    { title: 'Next problem', keys: ['F8'] },
    { title: 'Leave the editor', keys: ['Escape'] },
  ],
};

/** Every key that the page has at present. */
export default function KeySheet({ onClose }: { onClose: () => void }): ReactNode {
  const commands = listCommands(useRegistry()).filter(({ keys }) => keys);
  const sections = [
    ...groups.map((name): [string, Line[]] => [name, commands.filter(({ group }) => group === name)]),
    ...Object.entries(IN_FOCUS),
  ].filter(([, lines]) => lines.length > 0);
  return (
    <Dialog title="Keys" className="key-sheet" onClose={onClose}>
      <p className="muted">
        While you type, only <kbd>{keyLabel('Mod+K')}</kbd> works. Grey commands have nothing to act on yet.
      </p>
      <div className="key-list" role="group" aria-label="Keys by group" tabIndex={0}>
        <div>
          {sections.map(([name, lines]) => (
            <section key={name}>
              <h3>{name}</h3>
              <dl>
                {lines.map(({ title, keys, disabled }) => (
                  <div key={title} className={disabled ? 'muted' : undefined}>
                    <dt>{title}</dt>
                    <dd>
                      <kbd>{keyLabel(keys![0])}</kbd>
                    </dd>
                  </div>
                ))}
              </dl>
            </section>
          ))}
        </div>
      </div>
    </Dialog>
  );
}
