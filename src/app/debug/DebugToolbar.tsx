import type { ReactNode } from 'react';
import type { Lane } from '../../engine/probes/trace/lane';
import {
  isBarrier,
  runToLines,
  runUntil,
  stepInto,
  stepOut,
  stepOver,
  type Line,
} from '../../engine/probes/trace/moves';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { useCommands } from '../../viewer/commands/registry';
import type { IconName } from '../../viewer/Icon';
import { useDocument } from '../store';
import { stopDebugging, toggleBreakpoint } from './place';
import { moveTo, useStop } from './session';
import './debugger.css';

interface Move {
  title: string;
  key: string;
  /** One that has none is only in the palette and on its key. */
  icon?: IconName;
  to: (lane: Lane, from: number) => number;
}

/** The keys are VS Code's. With Alt, they go backwards. `cursor` gives the line that the editor's cursor is on. */
export default function DebugToolbar({ cursor }: { cursor?: () => Line }): ReactNode {
  const stop = useStop();
  const breakpoints = useDocument(({ view }) => view.breakpoints) ?? [];
  const moves: Move[] = [
    {
      title: 'Continue backwards',
      key: 'Alt+F5',
      icon: 'resumeBack',
      to: (lane, from) => runToLines(lane, from, -1, breakpoints),
    },
    {
      title: 'Continue',
      key: 'F5',
      icon: 'resume',
      to: (lane, from) => runToLines(lane, from, 1, breakpoints),
    },
    { title: 'Step back', key: 'Alt+F10', icon: 'stepBack', to: (lane, from) => stepOver(lane, from, -1) },
    { title: 'Step over', key: 'F10', icon: 'stepOver', to: (lane, from) => stepOver(lane, from, 1) },
    { title: 'Step into', key: 'F11', icon: 'stepInto', to: (lane, from) => stepInto(lane, from, 1) },
    { title: 'Step out', key: 'Shift+F11', icon: 'stepOut', to: stepOut },
    {
      title: 'Previous barrier',
      key: 'Alt+F6',
      icon: 'lastBarrier',
      to: (lane, from) => runUntil(lane, from, -1, isBarrier),
    },
    {
      title: 'Next barrier',
      key: 'F6',
      icon: 'nextBarrier',
      to: (lane, from) => runUntil(lane, from, 1, isBarrier),
    },
    { title: 'Step back into a call', key: 'Alt+F11', to: (lane, from) => stepInto(lane, from, -1) },
    { title: 'Restart', key: 'Mod+Shift+F5', to: () => 0 },
  ];
  // A key is taken even while there is no trace, or F5 would reload the page.
  const commandFor = ({ title, key, to }: Move) => ({
    group: 'Debug' as const,
    title,
    keys: [key],
    anywhere: true,
    run: () => stop && moveTo(stop, to(stop.lane, stop.index)),
  });
  const atCursor = cursor && [
    commandFor({
      title: 'Run to the cursor',
      key: 'Mod+F10',
      to: (lane, from) => runToLines(lane, from, 1, [cursor()]),
    }),
    {
      group: 'Debug' as const,
      title: 'Set or clear a breakpoint',
      keys: ['F9'],
      anywhere: true,
      run: () => toggleBreakpoint(cursor()),
    },
  ];
  useCommands([...moves.filter(({ icon }) => !icon).map(commandFor), ...(atCursor ?? [])]);
  const count = stop?.lane.steps.length ?? 1;
  return (
    <div className="bar debug-toolbar" role="group" aria-label="Stepping">
      {moves.map(
        (move) =>
          move.icon && (
            <CommandButton key={move.title} {...commandFor(move)} icon={move.icon} aria-disabled={!stop} />
          ),
      )}
      <input
        type="range"
        aria-label="Step"
        max={count - 1}
        value={stop?.index ?? 0}
        disabled={!stop}
        onChange={({ target }) => moveTo(stop!, Number(target.value))}
      />
      <output aria-label="Step count">{stop && `${stop.index + 1}/${count}`}</output>
      <CommandButton
        group="Debug"
        title="Stop debugging"
        keys={['Shift+F5']}
        anywhere
        icon="stop"
        run={stopDebugging}
      />
    </div>
  );
}
