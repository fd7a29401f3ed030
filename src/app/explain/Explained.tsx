import { useCallback, type ReactNode } from 'react';
import { outcomeOf } from '../../core/compare';
import { dtypes, fieldFromBytes } from '../../core/field';
import type { Explanation, Texel } from '../../core/panels';
import { formatElement } from '../../core/text';
import { readStretches } from '../../engine/readback';
import type { Shown } from '../../viewer/labView';
import { Steps } from '../../viewer/Steps';
import { useLatest } from '../../viewer/useLatest';
import { references } from '../run/reference';
import { useRun } from '../run/state';
import { elementsAt } from './elementsAt';

/** The selected texel, explained for the side that it was selected on. */
export interface Selection {
  side: 'a' | 'b';
  shown: Shown;
  texel: Texel;
  explanation: Explanation;
}

/** For each output whose bits differ at the texel: its name, the value on the screen, and the reference's. */
async function differencesAt({ side, shown, texel }: Selection): Promise<string[][]> {
  const rows = elementsAt(shown.job, texel).map(async ({ output, dtype, byteOffset, count }) => {
    const length = count * dtypes[dtype].bytes;
    const [got, expected] = await Promise.all([
      readStretches(shown.gpu.device, shown.field(`out_${output}`)!.buffer, [byteOffset], length),
      references[side].bytesAt(shown.job, output, byteOffset, length),
    ]);
    // The reference's list may have fewer rows than there is room for.
    if (expected.length < length || expected.every((byte, at) => byte === got[at])) return [];
    const inWords = (bytes: Uint8Array) => {
      const field = fieldFromBytes(dtype, [count], bytes);
      return Array.from({ length: count }, (_, index) => formatElement(field, index)).join(', ');
    };
    return [[output, inWords(got), inWords(expected)]];
  });
  return (await Promise.all(rows)).flat();
}

export function Explained({ selection }: { selection: Selection }): ReactNode {
  const { side, shown, explanation } = selection;
  const hasTwoSides = useRun(({ b }) => b !== undefined);
  const verdict = useRun(({ status }) => (status.phase === 'done' ? status.verdict : undefined));
  const isChecked = verdict !== undefined;
  const read = useLatest(
    useCallback(
      async () => (isChecked ? { selection, rows: await differencesAt(selection) } : undefined),
      [selection, isChecked],
    ),
  );
  if (!shown.job.lab.reference) return <Steps steps={explanation.steps} />;

  const rows = read?.selection === selection ? read.rows : [];
  const whose = shown.standIn?.origin === 'file' ? 'your file' : 'the GPU';
  const comparisons = verdict?.state === 'ruled' && side === 'a' && !shown.standIn ? verdict.comparisons : {};
  const isRounding = rows.every(
    ([output]) => comparisons[output] && outcomeOf(comparisons[output]) === 'matches',
  );
  const differences = {
    title: `Here ${whose} differs from the reference`,
    text: isRounding ? 'The verdict allows this: a GPU may round in another way.' : '',
    table: { head: ['output', whose, 'the reference'], rows },
  };
  return (
    <>
      {rows.length > 0 && <Steps steps={[differences]} />}
      <p className="muted explained-by">
        How the CPU reference works it out{hasTwoSides && `, for side ${side.toUpperCase()}`}.
        {shown.job.sources.edited && ' It follows the built-in kernel, and not your edits.'}
      </p>
      <Steps steps={explanation.steps} />
    </>
  );
}
