import { sideB, type Origin, type Side } from '../../core/document';
import { formatParam, type Params } from '../../core/params';
import { currentLab } from '../labs';
import { changeWork, type Work } from '../store';

/** A preset's caption may speak of its own side B, and then goes with it. */
export function changeSideB(change: (work: Work) => Partial<Work>): void {
  changeWork((work) => {
    const preset = currentLab().presets.find(({ id }) => id === work.preset);
    return { ...work, preset: preset?.against ? undefined : work.preset, ...change(work) };
  });
}

export function pin(): void {
  changeSideB(({ a, b }) => ({ b: { ...a, pinned: true, expected: b?.expected } }));
}

/** The controls and the editor work on A, so this is the way to change what was pinned, or to go back to it. */
export function swapSides(): void {
  changeSideB((work) => {
    const { pinned: _, origins, expected, ...a } = sideB(work)!;
    return {
      a,
      b: { ...work.a, pinned: true, expected, origins: origins && { a: origins.b, b: origins.a } },
    };
  });
}

/** With no side B yet, the new one follows A. */
export function setOrigin(side: 'a' | 'b', origin: Origin, expected?: Side['expected']): void {
  changeWork(({ b, ...work }) => ({
    ...work,
    b: {
      ...b,
      origins: { ...b?.origins, [side]: origin === 'gpu' ? undefined : origin },
      expected: expected ?? b?.expected,
    },
  }));
}

/** What sets B apart from A, in a few words. `values` are those of B's run, with its defaults. */
export function describeSideB(work: Work, values: Params = {}): string {
  const [a, b] = [work.a, sideB(work)!];
  const differs = (pick: (side: Side) => unknown) => JSON.stringify(pick(a)) !== JSON.stringify(pick(b));
  const { files } = currentLab();
  const params = { ...values, ...b.params };
  const fileNames = Object.values(b.expected ?? {}).flatMap((ref) => (ref.kind === 'file' ? [ref.name] : []));
  if (b.origins?.b === 'file') return fileNames.join(', ');
  const differences = [
    b.origins?.b,
    ...Object.keys({ ...a.params, ...b.params })
      .filter((name) => differs((side) => side.params[name]))
      .map((name) => `${name} = ${name in params ? formatParam(params[name]) : 'default'}`),
    differs(({ variant }) => variant ?? 'tuned') && (b.variant ?? 'tuned'),
    differs(({ sample, inputs }) => [sample, inputs]) && 'other inputs',
    Object.keys({ ...a.edits, ...b.edits }).some((path) =>
      differs(({ edits }) => edits[path] ?? files[path]),
    ) && 'other code',
  ];
  return differences.filter(Boolean).join(', ') || 'same as A';
}
