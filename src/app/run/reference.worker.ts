import type { Comparisons } from '../../core/compare';
import { bytesOf, type Fields } from '../../core/field';
import { compareOutputs } from '../../core/job';
import type { Lab, Task } from '../../core/lab';
import { compareAnswers } from '../../core/metrics/agreement';
import type { Params } from '../../core/params';
import { compareWithin } from '../../core/reference/judge';
import { loadLab } from '../../labs';
import { serve } from '../../viewer/workerServer';

let inputs: Fields = {};
let solved: { lab: Lab; task: Task; expected: Fields } | undefined;

const api = {
  /** `changed` has those of the named inputs that the last task did not. */
  async solve(labId: string, params: Params, names: string[], changed: Fields): Promise<void> {
    solved = undefined;
    inputs = Object.fromEntries(names.map((name) => [name, changed[name] ?? inputs[name]]));
    const task = { params, inputs };
    const lab = await loadLab(labId);
    solved = { lab, task, expected: await lab.reference!(task) };
  },
  compare: (got: Fields): Comparisons => compareOutputs(solved!.lab, solved!.task, got, solved!.expected),
  agree: (got: Fields, other: Fields): Comparisons =>
    compareAnswers(solved!.lab, solved!.task, [got, other], solved!.expected),
  within: compareWithin,
  /** A stretch of one output's bytes. */
  bytesAt: (output: string, start: number, length: number) =>
    bytesOf(solved!.expected[output]).slice(start, start + length),
  outputs: (): Fields => solved!.expected,
};

export type ReferenceApi = typeof api;
serve(api);
