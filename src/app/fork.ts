import { sideB, type Code, type Side } from '../core/document';
import { filterValues } from '../core/records';
import { frozenCode, referenceSide } from '../core/reference/code';
import { programOf } from '../core/share';
import { selectSources } from '../core/sources';
import { forkCode, forkTarget, loadLab } from '../labs';
import { openLab } from './actions';
import { followWatch, useDebug } from './debug/state';
import { currentLab } from './labs';
import { currentDocument, useDocument } from './store';

/** Goes on with the whole document, and its watches, in the lab where code declares its own inputs and outputs. */
export async function forkProgram(): Promise<void> {
  const origin = currentLab();
  const target = await loadLab(forkTarget);
  const { lab, a, b, reference, view } = currentDocument();
  if (lab !== origin.id) return;
  // The user's edits to that lab's own files stay.
  const left = useDocument.getState().parked[forkTarget]?.a.edits ?? {};
  const templates = filterValues(
    left,
    (_, path) => path.startsWith(`${forkTarget}/`) && path in target.files,
  );
  const forked = <Part extends Partial<Side>>(part: Part, whole: Side): Part & Code => {
    const { main, files } = selectSources(origin.files, whole, programOf(origin, whole));
    const changed = filterValues(files, (_, path) => path === main || path in whole.edits);
    const { params, edits } = forkCode(lab, main, changed);
    return {
      ...part,
      variant: undefined,
      imported: undefined,
      params: { ...part.params, ...params },
      edits: { ...templates, ...edits },
    };
  };
  const ofA = forked(a, a);
  const wholeB = sideB({ a, b });
  const follows = !wholeB || (!b?.pinned && !b?.edits && programOf(origin, wholeB) === programOf(origin, a));

  const ofReference = reference?.code && referenceSide(origin, a, { code: reference.code });
  const forkedSide = ofReference && forked(ofReference, ofReference);
  const code = forkedSide && frozenCode(await loadLab(forkTarget, forkedSide), forkedSide);

  const { watches } = useDebug.getState();
  await openLab(forkTarget, {
    lab: forkTarget,
    a: ofA,
    b: follows ? b : forked(b!, wholeB),
    reference: reference && { ...reference, code },
    view: { ...view, file: undefined },
  });

  const [from, file] = [programOf(origin, a), programOf(currentLab(), ofA)];
  useDebug.setState({
    watches: watches.flatMap((watch) =>
      watch.file === from ? (followWatch({ ...watch, file }, ofA.edits[file]) ?? []) : watch,
    ),
  });
}
