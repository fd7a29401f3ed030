import { useMemo, type ReactNode } from 'react';
import { compareModes } from '../../core/document';
import { placePanels } from '../../viewer/arrange';
import { CommandButton, tooltip } from '../../viewer/commands/CommandButton';
import { useCommands } from '../../viewer/commands/registry';
import { flipCommand } from '../../viewer/compare/flip';
import { Guard } from '../../viewer/Guard';
import { Icon } from '../../viewer/Icon';
import { lazyPart } from '../../viewer/lazyPart';
import { actions } from '../actions';
import { attempt } from '../notices';
import { freeze } from '../reference/actions';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { showTool, useOpenTool, type ToolName } from './openTool';
import { OriginMenu } from './OriginMenu';
import { pin, swapSides } from './sideB';
import SideBChip from './SideBChip';
import './compareBar.css';

const MODE_NAMES = { beside: 'Beside', wipe: 'Wipe', flip: 'Flip', difference: 'Difference' };
const TOOLS = {
  Reference: lazyPart(() => import('../reference/ReferenceTool')),
  Benchmark: lazyPart(() => import('./BenchmarkTool')),
  Sweep: lazyPart(() => import('./SweepTool')),
  'This GPU': lazyPart(() => import('./GpuTool')),
};
const TOOL_COMMANDS = {
  Reference: { title: 'Name a reference, or try other inputs', keys: ['Shift+U'] },
  Benchmark: { title: 'Benchmark the two sides', keys: ['Shift+R'] },
  Sweep: { title: 'Sweep a parameter', keys: ['Shift+S'] },
  'This GPU': { title: 'Report on this GPU', keys: ['Shift+G'] },
};
const MODE_KEYS = ['M'];

/** The row above the pictures that sets up a comparison, and the drawer that its tools open below them. */
export default function CompareBar(): ReactNode {
  const lab = useDocument(({ work }) => work.lab);
  const paired = useDocument(({ work }) => work.b !== undefined);
  const compare = useDocument(({ view }) => view.compare);
  const { open } = useOpenTool();
  const [a, b] = [useRun((state) => state.a), useRun((state) => state.b)];
  const unseenB = useMemo(() => a && b && !placePanels(a, b).some(({ twin }) => twin), [a, b]);
  const Tool = open && TOOLS[open];
  const unfit = a?.standIn?.unfit ?? b?.standIn?.unfit;
  const mode = compare?.mode ?? 'beside';
  const show = (next: typeof mode) =>
    actions.setView({ compare: { ...compare, mode: next }, enlarged: undefined });
  const ofPair = { group: 'Compare' as const, disabled: !paired };
  useCommands([
    {
      ...ofPair,
      title: 'Next way to compare',
      keys: MODE_KEYS,
      run: () => show(compareModes[(compareModes.indexOf(mode) + 1) % compareModes.length]),
    },
    ...compareModes.map((each) => ({
      ...ofPair,
      title: `Show A and B: ${MODE_NAMES[each]}`,
      run: () => show(each),
    })),
    { ...flipCommand, ...ofPair },
  ]);
  return (
    <>
      <div className="compare-bar" role="group" aria-label="Compare">
        <CommandButton
          group="Compare"
          title="Freeze this code as the reference"
          keys={['Shift+P']}
          hint="Make the present code the reference, which the verdict checks each edit against"
          run={() => attempt(freeze())}
        >
          Freeze
        </CommandButton>
        <CommandButton
          group="Compare"
          title="Pin as B"
          keys={['B']}
          hint="Keep the present state as side B, then change side A"
          run={pin}
        />
        <CommandButton
          {...ofPair}
          title="Swap the sides"
          keys={['S']}
          hint="Swap the sides: the controls and the editor work on A"
          hidden={!paired}
          run={swapSides}
        >
          Swap
        </CommandButton>
        {paired && (
          <div className="segments compare-modes">
            {compareModes.map((each) => (
              <button
                key={each}
                title={tooltip('Step through the ways to compare', MODE_KEYS)}
                aria-pressed={each === mode}
                onClick={() => show(each)}
              >
                {MODE_NAMES[each]}
              </button>
            ))}
          </div>
        )}
        <div className="compare-sides">
          {paired && <OriginMenu side="a" />}
          <OriginMenu side="b" />
          <SideBChip />
        </div>
        <div className="segments tool-buttons">
          {(Object.keys(TOOLS) as ToolName[]).map((name) => (
            <CommandButton
              key={name}
              group="Compare"
              {...TOOL_COMMANDS[name]}
              aria-pressed={name === open}
              run={() => showTool(name === open ? undefined : name)}
            >
              {name}
            </CommandButton>
          ))}
        </div>
      </div>
      {unfit && <p className="compare-hint">The expected file is not shown. {unfit}.</p>}
      {unseenB && !unfit && mode === 'beside' && (
        <p className="compare-hint">
          These panels show side A only. Choose Wipe, Flip or Difference to see side B.
        </p>
      )}
      {Tool && (
        <section className="drawer" aria-label={open}>
          <button className="icon" aria-label={`Close ${open}`} onClick={() => showTool(undefined)}>
            <Icon name="close" />
          </button>
          <Guard key={`${lab} ${open}`} subject={open}>
            <Tool />
          </Guard>
        </section>
      )}
    </>
  );
}
