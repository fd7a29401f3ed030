import { useId, useState, type KeyboardEvent, type ReactNode } from 'react';
import { flushSync } from 'react-dom';
import { labTitles } from '../../../labs';
import { keyLabel } from '../../../viewer/commands/keyNames';
import { groups, listCommands, useRegistry } from '../../../viewer/commands/registry';
import { Dialog } from '../../../viewer/Dialog';
import { openPreset } from '../../actions';
import { attempt } from '../../notices';
import { useDocument } from '../../store';
import { useAllLabs } from './allLabs';
import { search, type Findable } from './search';
import './commands.css';

interface Entry extends Findable {
  keys?: string[];
  run: () => void;
}

const STEPS: Record<string, number | undefined> = { ArrowUp: -1, ArrowDown: 1 };

function reveal(option: HTMLElement | null): void {
  option?.scrollIntoView({ block: 'nearest' });
}

/** The commands that can run now, then the presets, those of the present lab first. */
function useEntries(): Entry[] {
  const current = useDocument(({ work }) => work.lab);
  const commands = listCommands(useRegistry())
    .filter(({ disabled, release, anywhere }) => !disabled && !release && !anywhere)
    .toSorted((one, other) => groups.indexOf(one.group) - groups.indexOf(other.group));
  const labs = useAllLabs().toSorted(
    (one, other) => Number(other.id === current) - Number(one.id === current),
  );
  return [
    ...commands.map((command) => ({ ...command, kind: command.group })),
    ...labs.flatMap(({ id, presets }) =>
      presets.map((preset) => ({
        title: preset.title,
        kind: `${labTitles[id]} preset`,
        about: preset.caption,
        run: () => attempt(openPreset(id, preset)),
      })),
    ),
  ];
}

/** Finds a command or a preset by a few letters, and runs it. */
export default function Palette({ onClose }: { onClose: () => void }): ReactNode {
  const id = useId();
  const [{ query, at }, setState] = useState({ query: '', at: 0 });
  const found = search(useEntries(), query);

  function choose({ run }: Entry): void {
    // A command may move the focus, which an open dialog does not allow.
    flushSync(onClose);
    run();
  }

  function onKeyDown(event: KeyboardEvent): void {
    const step = STEPS[event.key];
    if (step) setState({ query, at: (at + step + found.length) % found.length || 0 });
    else if (event.key === 'Enter' && found[at] && !event.nativeEvent.isComposing) choose(found[at]);
    else return;
    event.preventDefault();
  }

  return (
    <Dialog title="Command palette" className="palette" onClose={onClose}>
      <input
        type="text"
        role="combobox"
        aria-label="Search"
        aria-controls={id}
        aria-expanded={found.length > 0}
        aria-activedescendant={found[at] && `${id}-${at}`}
        placeholder="A command, a lab, a preset or a control"
        autoComplete="off"
        spellCheck={false}
        data-first
        value={query}
        onChange={({ target }) => setState({ query: target.value, at: 0 })}
        onKeyDown={onKeyDown}
      />
      <ul id={id} role="listbox" aria-label="Results" hidden={found.length === 0}>
        {found.map((entry, index) => (
          <li
            key={`${entry.kind} ${entry.title}`}
            ref={index === at ? reveal : undefined}
            id={`${id}-${index}`}
            role="option"
            aria-selected={index === at}
            onClick={() => choose(entry)}
          >
            {entry.title} <span className="muted">{entry.kind}</span>
            {entry.keys && <kbd>{keyLabel(entry.keys[0])}</kbd>}
          </li>
        ))}
      </ul>
      {found.length === 0 && (
        <p className="empty" role="status">
          Nothing has those words.
        </p>
      )}
    </Dialog>
  );
}
