import { useRef, type ReactNode } from 'react';
import { origins, type Origin } from '../../core/document';
import { referencedOutputs } from '../../core/job';
import { useCommands } from '../../viewer/commands/registry';
import { attempt } from '../notices';
import { useRun } from '../run/state';
import { useDocument } from '../store';
import { setOrigin } from './sideB';

const ORIGIN_NAMES = { gpu: 'GPU', reference: 'CPU', file: 'file' };

/** Chooses what a side's pictures are of. */
export function OriginMenu({ side }: { side: 'a' | 'b' }): ReactNode {
  const b = useDocument(({ work }) => work.b);
  const picker = useRef<HTMLInputElement>(null);
  const letter = side.toUpperCase();
  const referenced = useRun(({ a }) => !a || referencedOutputs(a.job).length > 0);
  const offered = origins.filter((origin) => ({ gpu: b, reference: referenced, file: b?.expected })[origin]);
  useCommands(
    side === 'a'
      ? []
      : [
          {
            group: 'Compare',
            title: 'Compare with the CPU reference',
            keys: ['R'],
            disabled: !referenced,
            run: () => setOrigin(side, 'reference'),
          },
          {
            group: 'Compare',
            title: 'Compare with an expected file',
            keys: ['Shift+O'],
            run: () => picker.current!.click(),
          },
        ],
  );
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
