import { flushSync } from 'react-dom';
import type { View } from '../../core/document';
import { placePanels } from '../../viewer/arrange';
import { useCommands, type Command } from '../../viewer/commands/registry';
import { actions, applyPreset } from '../actions';
import { currentLab } from '../labs';
import { dismissNotice, useNotice } from '../notices';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { showControls } from './layout';

const PICTURE = '.viewer [role=application]';

const focusOn = (selector: string) => document.querySelector<HTMLElement>(selector)?.focus();

/** How far a picture zooms depends on its size, so the first one is handed the key. */
function zoom(key: string): void {
  focusOn(PICTURE);
  const press = new KeyboardEvent('keydown', { key, bubbles: true, cancelable: true });
  // A view that does not zoom must not hand the key back.
  press.preventDefault();
  document.querySelector(PICTURE)?.dispatchEvent(press);
}

function stepPreset(step: 1 | -1): void {
  const { preset } = useDocument.getState().work;
  const { presets } = currentLab();
  const at = presets.findIndex(({ id }) => id === preset);
  applyPreset(presets.at(at < 0 ? Math.min(step, 0) : (at + step) % presets.length)!);
}

/** The panel under the pointer, or else the one with the focus, or else the first. */
function enlargePanel(): void {
  const button = [':hover', ':focus-within', '']
    .map((state) => document.querySelector<HTMLElement>(`.viewer figure${state} > figcaption button`))
    .find(Boolean);
  button?.click();
}

function enlargeNext(): void {
  const { a, b } = useRun.getState();
  const ids = placePanels(a!, b).map(({ panel }) => panel.id);
  actions.setView({ enlarged: ids[(ids.indexOf(useDocument.getState().view.enlarged!) + 1) % ids.length] });
}

/** The commands that belong to no one button. */
export default function PageCommands(): null {
  const blank = useRun(({ a }) => !a);
  const noticed = useNotice(({ notice }) => notice !== undefined);
  const goTo = (title: string, key: string, run: () => void): Command => ({
    group: 'Go to',
    title,
    keys: [key],
    run,
  });
  const look = (title: string, keys: string[], run: () => void): Command => ({
    group: 'Pictures',
    title,
    keys,
    disabled: blank,
    run,
  });
  const clear = (entry: keyof View) => () => actions.setView({ [entry]: undefined });
  useCommands([
    goTo('Next preset', ']', () => stepPreset(1)),
    goTo('Previous preset', '[', () => stepPreset(-1)),
    goTo('The controls', 'Shift+N', () => {
      flushSync(showControls);
      focusOn('.sidebar select');
    }),
    goTo('The pictures', 'V', () => focusOn(PICTURE)),
    look('Zoom in', ['+', '='], () => zoom('+')),
    look('Zoom out', ['-'], () => zoom('-')),
    look('Fit pictures', ['0'], clear('camera')),
    look('Enlarge a panel, or show all', ['Z'], enlargePanel),
    look('Enlarge the next panel', ['Shift+Z'], enlargeNext),
    look('Automatic ranges', ['A'], clear('ranges')),
    look('Clear the selection', ['Escape'], clear('selected')),
    {
      group: 'Work',
      title: 'Dismiss the message',
      keys: ['Shift+M'],
      disabled: !noticed,
      run: dismissNotice,
    },
  ]);
  return null;
}
