import type { Reference, Tolerance } from '../../core/document';
import { frozenCode } from '../../core/reference/code';
import { loadLab } from '../../labs';
import { notify } from '../notices';
import { changeWork, useDocument } from '../store';

/** Names another reference. The tolerance stays. */
export function setReference(reference: Reference): void {
  changeWork((work) => ({ ...work, reference: { ...reference, tolerance: work.reference?.tolerance } }));
}

export function changeReference(change: Partial<Reference>): void {
  changeWork((work) => ({ ...work, reference: work.reference && { ...work.reference, ...change } }));
}

export function setTolerance(tolerance: Tolerance): void {
  changeReference({
    tolerance: (tolerance.maxUlp ?? tolerance.maxAbs) === undefined ? undefined : tolerance,
  });
}

export function removeReference(): void {
  changeWork((work) => ({ ...work, reference: undefined }));
}

/** Makes the present code the reference. */
export async function freeze(): Promise<void> {
  const { lab, a } = useDocument.getState().work;
  const code = frozenCode(await loadLab(lab, a), a);
  if (useDocument.getState().work.lab !== lab) return;
  setReference({ code });
  notify('This code is now the reference. Edit it, and watch the verdict and the time');
}
