import { lazy, useEffect, useMemo, useRef, useState, type ReactNode } from 'react';
import { compareModes, origins, type Origin } from '../../core/document';
import { listenForFlip } from '../../viewer/compare/flip';
import { Guard } from '../../viewer/Guard';
import { Icon } from '../../viewer/Icon';
import { referencedOutputs } from '../../core/job';
import { placePanels } from '../../viewer/arrange';
import { useRun } from '../run/state';
import { actions } from '../actions';
import { attempt } from '../notices';
import { useDocument } from '../store';
import { pin, setOrigin, swapSides } from './sideB';
import './compareBar.css';

const MODE_NAMES = { beside: 'Beside', wipe: 'Wipe', flip: 'Flip', difference: 'Difference' };
const ORIGIN_NAMES = { gpu: 'GPU', reference: 'CPU', file: 'file' };
const TOOLS = {
  Race: lazy(() => import('./RaceTool')),
  Sweep: lazy(() => import('./SweepTool')),
  'This GPU': lazy(() => import('./GpuTool')),
};
type ToolName = keyof typeof TOOLS;

/** The row above the pictures that sets up a comparison, and the drawer that its tools open below them. */
export default function CompareBar(): ReactNode {
  const lab = useDocument(({ work }) => work.lab);
  const paired = useDocument(({ work }) => work.b !== undefined);
  const compare = useDocument(({ view }) => view.compare);
  const [open, setOpen] = useState<ToolName>();
  const [a, b] = [useRun((state) => state.a), useRun((state) => state.b)];
  const unseenB = useMemo(() => a && b && !placePanels(a, b).some(({ twin }) => twin), [a, b]);
  const Tool = open && TOOLS[open];
  useEffect(() => (paired ? listenForFlip() : undefined), [paired]);
  return (
    <>
      <div className="compare-bar" role="group" aria-label="Compare">
        <button title="Keep the present state as side B, then change side A" onClick={pin}>
          Pin as B
        </button>
        {paired && (
          <>
            <button title="The controls and the editor work on side A" onClick={swapSides}>
              Swap
            </button>
            <div className="segments">
              {compareModes.map((mode) => (
                <button
                  key={mode}
                  aria-pressed={mode === (compare?.mode ?? 'beside')}
                  onClick={() => actions.setView({ compare: { ...compare, mode }, enlarged: undefined })}
                >
                  {MODE_NAMES[mode]}
                </button>
              ))}
            </div>
            <OriginMenu side="a" />
          </>
        )}
        <OriginMenu side="b" />
        <div className="segments tool-buttons">
          {(Object.keys(TOOLS) as ToolName[]).map((name) => (
            <button
              key={name}
              aria-pressed={name === open}
              onClick={() => setOpen(name === open ? undefined : name)}
            >
              {name}
            </button>
          ))}
        </div>
      </div>
      {unseenB && (compare?.mode ?? 'beside') === 'beside' && (
        <p className="compare-hint">
          These panels show side A only. Choose Wipe, Flip or Difference to see side B.
        </p>
      )}
      {Tool && (
        <section className="drawer" aria-label={open}>
          <button className="icon" aria-label={`Close ${open}`} onClick={() => setOpen(undefined)}>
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

/** Chooses what a side's pictures are of. */
function OriginMenu({ side }: { side: 'a' | 'b' }): ReactNode {
  const b = useDocument(({ work }) => work.b);
  const picker = useRef<HTMLInputElement>(null);
  const letter = side.toUpperCase();
  const referenced = useRun(({ a }) => !a || referencedOutputs(a.job).length > 0);
  const offered = origins.filter((origin) => ({ gpu: b, reference: referenced, file: b?.expected })[origin]);
  return (
    <>
      <select
        aria-label={`Side ${letter} shows`}
        title="A side can show its GPU run, the CPU reference or your own expected files"
        className={b ? 'origin' : undefined}
        value={b ? (b.origins?.[side] ?? 'gpu') : ''}
        onChange={({ target }) =>
          target.value === 'open' ? picker.current!.click() : setOrigin(side, target.value as Origin)
        }
      >
        {!b && <option value="">Compare with…</option>}
        {offered.map((origin) => (
          <option key={origin} value={origin}>
            {b ? `${letter}: ${ORIGIN_NAMES[origin]}` : 'The CPU reference'}
          </option>
        ))}
        <option value="open">Expected file…</option>
      </select>
      <input
        ref={picker}
        type="file"
        hidden
        multiple
        onChange={({ target }) => {
          const files = [...target.files!];
          if (files.length > 0)
            attempt(import('./openExpected').then(({ openExpected }) => openExpected(files, side)));
          target.value = '';
        }}
      />
    </>
  );
}
