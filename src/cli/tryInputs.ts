import { judgesHere } from '../core/reference/judge';
import { tryInputs, type TrialResult } from '../core/reference/tryInputs';
import { resolveSide } from '../core/resolve';
import { trimmedLink } from '../formats/trim';
import { loadLabs } from '../labs';
import { loadersOf, openWithReference, type ReferenceFlags } from './referenceFlags';
import { withSolver } from './solver';
import type { SubjectFlags } from './subject';

/** A trial's result, with a link that opens it if it differs. */
export type Tried = Omit<TrialResult, 'side'> & { link?: string };

/** Runs a subject and its reference on other inputs, and tells `report` of each trial as it ends. */
export async function tryOtherInputs(
  target: string,
  flags: SubjectFlags & ReferenceFlags & { seed?: number },
  report: (tried: Tried) => void,
): Promise<Tried[]> {
  const subject = await openWithReference(target, flags);
  const { document, loader } = subject;
  const kernel = {
    labId: document.lab,
    side: document.a,
    job: await resolveSide(subject.lab, document.a, loader),
  };
  return withSolver(false, async (solve) => {
    const tools = { ...loadersOf(subject), solve, judges: judgesHere };
    const all: Tried[] = [];
    for await (const { side, ...result } of tryInputs(kernel, document.reference, tools, flags.seed)) {
      const opened = side && result.outcome === 'differs' && { ...document, a: side, preset: undefined };
      const shared =
        opened && (await trimmedLink(await loadLabs(opened), opened, (hash) => loader.get(hash)));
      all.push({ ...result, ...(shared && { link: shared.fragment }) });
      report(all.at(-1)!);
    }
    return all;
  });
}
