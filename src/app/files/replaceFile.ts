import type { FileRef } from '../../core/document';
import { InputError } from '../../core/errors';
import { paramsOf } from '../../core/resolve';
import { currentLab } from '../labs';
import { offerUndo } from '../notices';
import { changeWork, useDocument } from '../store';
import { takeFile } from './importer';
import { keepFile } from './keptFiles';

/** Puts a changed copy in the place of an input's file. What a sample's parameters said of the original holds for the copy. */
export async function replaceFile(input: string, file: File): Promise<void> {
  const { lab } = useDocument.getState().work;
  const ref: FileRef = { kind: 'file', name: file.name, hash: await takeFile(file), settings: {} };
  await keepFile(ref.hash);
  if (useDocument.getState().work.lab !== lab)
    throw new InputError(`The lab changed while ${file.name} was made`);
  changeWork(({ a, ...work }) => ({
    ...work,
    preset: undefined,
    a: { ...a, sample: undefined, params: paramsOf(currentLab(), a), inputs: { ...a.inputs, [input]: ref } },
  }));
  // Nothing is lost, though the documents differ as if the original had been removed.
  offerUndo(`The page now shows the copy, ${file.name}.`);
}
