import fc from 'fast-check';
import { beforeEach, expect, it } from 'vitest';
import { emptyDocument, type Document, type FileRef } from '../core/document';
import { createField } from '../core/field';
import { decodeLink } from '../core/link';
import { inputSpecsOf, samplesFor } from '../core/resolve';
import { programOf } from '../core/share';
import { loadLabs } from '../labs';
import {
  actions,
  applyPreset,
  changeSide,
  chooseSample,
  editFile,
  openLab,
  removeSideB,
  resetParams,
} from './actions';
import { wholeLink } from './address/links';
import { pin, swapSides } from './compare/sideB';
import { forkProgram } from './fork';
import { currentLab } from './labs';
import { useNotice } from './notices';
import { currentDocument, openDocuments, setDocument, timeline, travel, useDocument } from './store';

async function reset(lab = 'surface') {
  useDocument.setState(useDocument.getInitialState());
  timeline.getState().clear();
  useNotice.setState({ loss: undefined });
  await openLab(lab);
}
beforeEach(() => reset());

const loss = () => useNotice.getState().loss?.text;
const side = () => currentDocument().a;
const stores = createField('i32', [1, 4], [1, 2, 3, 4]);
const fileRef = (name: string, id: number): FileRef => ({
  kind: 'file',
  name,
  hash: String(id).padStart(64, '0'),
  settings: {},
});

it('keeps a typed list, and a dragged matrix, through a change of operation and back', async () => {
  actions.setInputs({ stores }, undefined, 'typing');
  const typed = side().inputs.stores;
  actions.setParams({ op: 'toHalf' });
  expect(side().inputs).toEqual({});
  actions.setParams({ op: 'store' });
  expect([side().inputs.stores, loss()]).toEqual([typed, undefined]);

  await openLab('vision');
  actions.setParams({ op: 'warpAffine' });
  actions.setParams({ matrix: [1, 2, 3, 4, 5, 6] }, 'dragging');
  for (const op of ['warpPerspective', 'canny', 'warpAffine']) actions.setParams({ op });
  expect(side().params.matrix).toEqual([1, 2, 3, 4, 5, 6]);
});

it('names the file, the list and the setting that a preset replaces, and Undo brings them back with the view', () => {
  changeSide(() => ({ inputs: { surface: fileRef('mine.bin', 1) } }));
  actions.setInputs({ stores }, undefined, 'typing');
  actions.setParams({ originalQuirks: !side().params.originalQuirks });
  actions.setView({ camera: { x: 0.1, y: 0.2, zoom: 8 } });
  const before = currentDocument();
  applyPreset(currentLab().presets[0]);
  expect(loss()).toMatch(/^Replaced mine.bin, your stores and your .* setting\.$/);
  travel('undo');
  expect([currentDocument(), loss()]).toEqual([before, undefined]);
});

it('says nothing when only a preset is replaced, a control is reset or a lab is left', async () => {
  applyPreset(currentLab().presets[1]);
  expect(loss()).toBeUndefined();
  actions.setParams({ originalQuirks: !side().params.originalQuirks });
  resetParams('originalQuirks');
  expect(loss()).toBeUndefined();
  actions.setParams({ op: 'toHalf' });
  await openLab('motion');
  expect(loss()).toBeUndefined();
});

it('leaves the view where it is when a setting is undone', () => {
  actions.setParams({ op: 'toHalf' });
  actions.setView({ selected: { x: 0, y: 3 } });
  travel('undo');
  expect(currentDocument().view.selected).toEqual({ x: 0, y: 3 });
});

const pick = <T>(list: readonly T[], choice: number) => list[choice % list.length];
const LABS = ['surface', 'vision', 'motion', 'scratch'];

/** Each takes a random number, and a `mark` to put in whatever it types or opens. */
const ACTIONS: Record<string, (choice: number, mark: number) => unknown> = {
  type(_, mark) {
    const path = programOf(currentLab(), side());
    editFile(path, `${side().edits[path] ?? currentLab().files[path]}\n// mark${mark};`, `typing ${mark}`);
  },
  resetCode() {
    const path = programOf(currentLab(), side());
    if (path in currentLab().files) editFile(path, currentLab().files[path]);
  },
  openFile(choice, mark) {
    const name = pick(Object.keys(inputSpecsOf(currentLab(), side())), choice);
    const inputs = { ...side().inputs, [name]: fileRef(`mark${mark};`, mark) };
    if (name) setDocument({ ...currentDocument(), a: { ...side(), inputs }, view: {} });
  },
  typeArray(choice, mark) {
    const name = pick(Object.keys(inputSpecsOf(currentLab(), side())), choice);
    if (name && !side().inputs[name])
      changeSide(({ inputs }) => ({
        inputs: { ...inputs, [name]: { kind: 'inline', dtype: 'u8', shape: [], base64: `mark${mark};` } },
      }));
  },
  operation(choice) {
    const { op } = currentLab().params;
    if (op?.kind === 'choice') actions.setParams({ op: pick(op.options, choice).value });
  },
  preset: (choice) => applyPreset(pick(currentLab().presets, choice)),
  sample: (choice) => chooseSample(pick(samplesFor(currentLab(), side().params), choice).id),
  lab: (choice) => openLab(pick(LABS, choice)),
  link: (choice) => openLab(pick(LABS, choice), { ...emptyDocument(pick(LABS, choice)) }),
  zoom: (choice) => actions.setView({ camera: { x: 0.5, y: 0.5, zoom: 1 + (choice % 9) } }),
  fork: () => currentLab().declaredInCode || forkProgram(),
  pin,
  swap: () => currentDocument().b && swapSides(),
  removeSideB,
};

const marksIn = (documents: Document[]) => new Set(JSON.stringify(documents).match(/mark\d+;/g));

it('keeps all that was typed or opened, or else offers an Undo that brings it back, in any order of actions', () =>
  fc.assert(
    fc.asyncProperty(
      fc.array(fc.tuple(fc.constantFrom(...Object.keys(ACTIONS)), fc.nat(99)), {
        minLength: 25,
        maxLength: 25,
      }),
      async (steps) => {
        await reset();
        for (const [mark, [name, choice]] of steps.entries()) {
          const before = openDocuments();
          await ACTIONS[name](choice, mark);
          useDocument.setState({ labs: await loadLabs(currentDocument()) });
          const kept = marksIn(openDocuments());
          if ([...marksIn(before)].some((each) => !kept.has(each))) {
            expect(loss(), name).toBeDefined();
            travel('undo');
            expect(openDocuments(), name).toEqual(before);
            travel('redo');
          }
        }
        const reloaded = decodeLink(wholeLink(currentDocument())).document;
        expect(marksIn([reloaded])).toEqual(marksIn([currentDocument()]));
      },
    ),
    { seed: 14, numRuns: 150 },
  ));
