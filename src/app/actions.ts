import { type Document, type Side, type Variant } from '../core/document';
import { presetDocument } from '../core/presetDocument';
import type { Preset } from '../core/lab';
import { inspectParams } from '../core/params';
import { filterValues, mapValues, omit } from '../core/records';
import { isProgram } from '../core/reference/code';
import { inlineRef, inputSpecsOf, paramsOf, sampleOf, withPlayInView } from '../core/resolve';
import { programOf } from '../core/share';
import { forkTarget, loadLab, loadLabs } from '../labs';
import type { Actions } from '../viewer/labView';
import { currentLab } from './labs';
import { withDepthInStep } from './reversedZ';
import { withServedInputs } from './servedInputs';
import { withShelf } from './shelf';
import { changeWork, currentDocument, openDocuments, setDocument, useDocument, type Work } from './store';

export function changeSide(change: (side: Side) => Partial<Side>, gesture?: string): void {
  const changed = (side: Side) => withDepthInStep(currentLab(), side, { ...side, ...change(side) });
  changeWork((work) => ({ ...work, a: changed(work.a) }), gesture);
}

export const actions: Actions = {
  setParams(params, gesture) {
    const lab = currentLab();
    const driven = Object.keys(params).flatMap((name) => lab.params[name]?.drives ?? []);
    changeWork((work) => {
      const changed = withServedInputs(lab, work.a, {
        ...work.a,
        params: { ...omit(work.a.params, ...driven), ...params },
      });
      // A choice that is now required, and has no default, starts on its first option.
      const given = paramsOf(lab, changed);
      const started = inspectParams(lab.params, given)
        .filter(({ name, problem }) => problem && !(name in given))
        .map(({ name, value }) => [name, value]);
      const after = { ...changed, params: { ...changed.params, ...Object.fromEntries(started) } };
      return withShelf(lab, work, withDepthInStep(lab, work.a, after), Object.keys(params));
    }, gesture);
  },

  setInputs(fields, params, gesture) {
    const lab = currentLab();
    const withInputs = (side: Side): Side => {
      const changed = withServedInputs(lab, side, { ...side, params: { ...side.params, ...params } });
      const refs = mapValues(fields, (field) =>
        typeof field === 'string' ? side.inputs[field] : inlineRef(field),
      );
      return {
        ...changed,
        sample: sampleOf(lab, changed)?.id,
        inputs: { ...changed.inputs, ...filterValues(refs, (ref) => ref !== undefined) },
      };
    };
    // Arrays that come with parameters are a whole example, and no edit of the user's own arrays.
    if (params && !gesture) setDocument({ ...currentDocument(), a: withInputs(currentDocument().a) });
    else changeSide(withInputs, gesture);
  },

  setView(change) {
    useDocument.setState(({ view }) => ({
      view: { ...view, ...('selected' in change && { selectedOnB: undefined }), ...change },
    }));
    const { pointAt } = currentLab();
    if (pointAt && change.selected && !currentDocument().view.playing)
      actions.setParams(pointAt(change.selected), 'pointing');
  },

  select: (selected) => actions.setView({ selected }),
};

export function resetParams(...names: string[]): void {
  changeSide(({ params }) => ({ params: omit(params, ...names) }));
}

export function setVariant(variant: Variant): void {
  actions.setView({ file: undefined });
  changeSide(() => ({ variant: variant === 'tuned' ? undefined : variant }));
}

export function withFileEdited(side: Side, path: string, text: string): Side {
  const edits = text === currentLab().files[path] ? omit(side.edits, path) : { ...side.edits, [path]: text };
  return { ...side, edits, imported: side.imported?.filter((other) => other !== path) };
}

export function editFile(path: string, text: string, gesture?: string): void {
  changeSide((side) => withFileEdited(side, path, text), gesture);
}

export function removeSideB(): void {
  changeWork((work) => ({ ...work, b: undefined, preset: undefined }));
}

/** Drops what a preset put in, since that described other data. What the user changed since stays. */
export function withoutPreset(work: Work): Work {
  const lab = currentLab();
  const preset = lab.presets.find(({ id }) => id === work.preset);
  if (!preset) return work;
  const operationOf = (side: Side) => JSON.stringify([inputSpecsOf(lab, side), programOf(lab, side)]);
  const choosesOperation = (name: string) =>
    operationOf({ ...work.a, params: omit(work.a.params, name) }) !== operationOf(work.a);
  const params = filterValues(
    work.a.params,
    (value, name) =>
      value !== preset.params?.[name] || lab.params[name]?.suitsAnyData === true || choosesOperation(name),
  );
  return { ...work, preset: undefined, a: { ...work.a, params }, b: preset.against ? undefined : work.b };
}

export function chooseSample(sample: string): void {
  const work = withoutPreset(useDocument.getState().work);
  // The sample's own parameters describe it, so they win over any that were set for other data.
  const described = Object.keys(currentLab().samples.find(({ id }) => id === sample)?.params ?? {});
  setDocument({
    ...work,
    a: { ...work.a, sample, inputs: {}, params: omit(work.a.params, ...described) },
    view: currentDocument().view,
  });
}

/** A side B that the user pinned stays, in place of any that the preset has. */
function withPreset(lab: string, preset: Preset, before?: Document): Document {
  const chosen = { ...presetDocument(lab, preset, before?.a), shelf: before?.shelf };
  // The user's code stays, and so does the program that it is checked against. A template is other code.
  if (lab !== forkTarget && isProgram(before?.reference)) chosen.reference = before!.reference;
  return before?.b?.pinned
    ? { ...chosen, b: before.b, view: { ...chosen.view, compare: before.view.compare } }
    : chosen;
}

export function applyPreset(preset: Preset): void {
  setDocument(withPreset(currentDocument().lab, preset, currentDocument()));
}

/** A preset of any lab, with the code that the user left there. */
export async function openPreset(id: string, preset: Preset): Promise<void> {
  if (id === currentDocument().lab) applyPreset(preset);
  else await openLab(id, withPreset(id, preset, documentOf(id)));
}

function documentOf(lab: string): Document | undefined {
  return openDocuments().find((document) => document.lab === lab);
}

let latestRequest = 0;

/** Opens a document once its lab has loaded; with none, the lab as it was left, or on its first preset. */
export async function openLab(id: string, document?: Document): Promise<void> {
  const request = ++latestRequest;
  const opened = document ?? documentOf(id) ?? presetDocument(id, (await loadLab(id)).presets[0]);
  const labs = await loadLabs(opened);
  if (request !== latestRequest) return;
  setDocument(withPlayInView(labs.a, opened), labs);
}
