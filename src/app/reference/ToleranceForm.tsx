import type { ReactNode } from 'react';
import { allMatch } from '../../core/compare';
import type { Tolerance } from '../../core/document';
import { describeGap, type Gap } from '../../core/reference/judge';
import { notify } from '../notices';
import { useRun } from '../run/state';
import { TextField } from '../shader/TextField';
import { setTolerance } from './actions';

const BOUNDS = { maxUlp: 'Allowed error, in ULP', maxAbs: 'Or absolute' };

/** Errors up to this many ULP are what another order of operations gives, and are offered as a tolerance. */
const ROUNDING_ULP = 256;

export function ToleranceForm({ tolerance }: { tolerance?: Tolerance }): ReactNode {
  const ruling = useRun(({ status }) =>
    status.phase === 'done' && status.verdict.state === 'ruled' ? status.verdict : undefined,
  );
  const floats = useRun(({ a }) => a?.job.outputs);
  const gaps = Object.entries(ruling?.gaps ?? {});
  const isRounding = ([name, gap]: [string, Gap]) =>
    floats?.[name]?.dtype.startsWith('f') && gap.unbounded === 0 && gap.maxUlp <= ROUNDING_ULP;
  const needed = Math.max(0, ...gaps.map(([, gap]) => gap.maxUlp));
  const commit = (bound: string, typed: string) => {
    const value = typed === '' ? undefined : Number(typed);
    if (value === undefined || (Number.isFinite(value) && value >= 0))
      setTolerance({ ...tolerance, [bound]: value });
    else notify(`A tolerance is a number, 0 or more, such as 4 or 1e-6; "${typed}" is not`, 'error');
  };
  return (
    <>
      {Object.entries(BOUNDS).map(([bound, label]) => (
        <TextField
          key={bound}
          label={label}
          placeholder="none"
          value={String(tolerance?.[bound as keyof Tolerance] ?? '')}
          onCommit={(typed) => commit(bound, typed)}
        />
      ))}
      <p role="status" aria-label="Size of the difference">
        {ruling &&
          (gaps.length === 0
            ? 'What was compared is the same, bit for bit.'
            : `The bits differ: ${gaps.map(([name, gap]) => describeGap(name, gap)).join('; ')}.`)}
        {ruling && !allMatch(ruling.comparisons) && gaps.every(isRounding) && (
          <button className="link" onClick={() => setTolerance({ ...tolerance, maxUlp: needed })}>
            Allow {needed} ULP
          </button>
        )}
      </p>
    </>
  );
}
