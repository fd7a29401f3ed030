import { own } from '../../core/records';
import { programOf } from '../../core/share';
import { changeSide } from '../actions';
import { currentLab } from '../labs';
import { currentDocument } from '../store';

/**
 * Lets an input's file and the set-up follow a variable to its new name, in the undo step of the edit that follows.
 * The file also stays under the old name, for when the editor's own undo brings that back.
 */
export function renameField(from: string, to: string, inDirective: (line: string) => string): void {
  const { a } = currentDocument();
  const [file, setup] = [own(a.inputs, from), a.shader?.setup];
  if (!file && !setup) return;
  changeSide(
    ({ inputs, shader }) => ({
      inputs: file ? { ...inputs, [to]: file } : inputs,
      shader: setup ? { ...shader, setup: setup.split('\n').map(inDirective).join('\n') } : shader,
    }),
    `typing in ${programOf(currentLab(), a)}`,
  );
}
