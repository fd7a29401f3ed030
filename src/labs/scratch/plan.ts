import { InputError, messageOf } from '../../core/errors';
import type { Plan, Task } from '../../core/lab';
import type { ParamTable } from '../../core/params';
import { errorAt, ProgramError } from '../../core/problems';
import type { SetupRow } from '../../core/shader';
import { withNextStep } from '../../engine/program/compilerMessage';
import { noteUnused } from './noteUnused';
import { planInputs } from './planInputs';
import { Planning, type Analysis } from './planning';
import { planOutputs } from './planOutputs';
import { planPasses } from './planPasses';
import { planValues } from './planValues';
import type { Shader } from './shader';

function follow(plan: Planning, inherited?: Plan): void {
  const { fault } = plan.analysis.declared;
  if (fault) throw fault;
  Object.assign(plan.values, inherited?.values);
  planInputs(plan);
  planOutputs(plan);
  planValues(plan);
  planPasses(plan);
  noteUnused(plan);
  const warnings = new Map(plan.analysis.shader.warnings.map((warning) => [warning.message, warning]));
  for (const [message, place] of warnings) plan.note(message, place);
  for (const text of plan.analysis.shader.translation?.notes ?? []) plan.note(text);
}

/** Built-ins that are newer than wesl's list would begin so. */
const MAY_BE_BUILT_IN = /^(atomic|buffer|quad|subgroup|texture)[A-Z_]/;

/** No set-up can make a fragment of a program run, so what it lacks is said before any set-up is asked for. */
function refuseUnknownName({ syntax, translation }: Shader): void {
  const unknown = syntax.unknownNames.find((name) => !MAY_BE_BUILT_IN.test(syntax.textOf(name)));
  if (unknown && !translation)
    throw errorAt(syntax.placeOf(unknown), withNextStep(`unresolved name '${syntax.textOf(unknown)}'`));
}

/** Adds what the code declares, and what follows from it, to `inherited`: the plan of the lab that it was forked from. */
export function planFor(analysis: Analysis, table: ParamTable, task: Task, inherited?: Plan): Plan {
  const plan = new Planning(analysis, task, table);
  const refuseMissing = () => {
    const missing = plan.rows.find(({ origin }) => origin === 'missing');
    if (!missing) return;
    refuseUnknownName(analysis.shader);
    const { text, directive, place = analysis.shader.place } = missing;
    throw errorAt(
      place,
      directive ? `${text}, with a line such as "${directive}" in the set-up (--setup)` : text,
    );
  };
  try {
    follow(plan, inherited);
  } finally {
    // What is missing is the cause of any later fault.
    refuseMissing();
  }
  const { sources } = analysis.shader;
  const setup = [...(sources.setup ?? []), ...plan.inferred];
  return {
    outputs: { ...inherited?.outputs, ...Object.fromEntries(plan.outputs) },
    tables: {
      ...inherited?.tables,
      ...Object.fromEntries([...plan.tables].map(([name, field]) => [name, () => field])),
    },
    values: plan.values,
    keptDefaults: plan.keptDefaults,
    frame: analysis.hasClock ? Number(task.params.frame) : inherited?.frame,
    sources: { ...sources, setup: setup.length > 0 ? setup : undefined },
  };
}

/** How the program would be run, as far as that can be said. A fault is a last row, and is not thrown. */
export function setupFor(
  analysis: Analysis,
  table: ParamTable,
  task: Task,
  inherited: () => Plan | undefined,
): SetupRow[] {
  const plan = new Planning(analysis, task, table);
  try {
    follow(plan, inherited());
  } catch (error) {
    // The fault of the code may also be that its compiler did not load.
    if (!(error instanceof InputError) && error !== analysis.declared.fault) throw error;
    const problem = error instanceof ProgramError ? error.problems[0] : undefined;
    plan.rows.push({
      kind: 'note',
      name: '',
      origin: 'missing',
      text: problem?.message ?? messageOf(error),
      place: problem,
    });
  }
  return plan.rows;
}
