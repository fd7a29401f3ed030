import type { ShaderChoices, Side } from '../../core/document';
import { filterValues, omit } from '../../core/records';
import type { SetupRow } from '../../core/shader';
import { changeSide } from '../actions';
import { withLine } from './setupText';

function withChoices({ shader }: Side, change: ShaderChoices): ShaderChoices {
  return filterValues<unknown>({ ...shader, ...change }, Boolean);
}

/** An empty choice is removed. */
export function changeChoices(change: ShaderChoices): void {
  changeSide((side) => ({ shader: withChoices(side, change) }));
}

/** Writes a row's directive in the set-up, or with no `directive` takes it out. The input `drops` loses its file. */
export function changeDirective(row: SetupRow, directive?: string, drops?: string): void {
  changeSide((side) => ({
    shader: withChoices(side, { setup: withLine(side.shader?.setup, row.directive!, directive) }),
    ...(drops && drops in side.inputs && { inputs: omit(side.inputs, drops) }),
  }));
}

export function removeFile(input: string): void {
  changeSide(({ inputs }) => ({ inputs: omit(inputs, input) }));
}
