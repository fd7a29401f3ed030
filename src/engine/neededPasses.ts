import type { Scope } from '../core/expression';
import type { Program } from './compile';
import { allSteps } from './program/directives';
import { scheduleProgram } from './schedule';

/** The program with only the entry points that a run in this scope can reach, since pipelines are slow to build. */
export function withNeededPasses(program: Program, scope: Scope, maxGroups: number): Program {
  const { actions, kept } = scheduleProgram(program, scope, maxGroups, new Map());
  // Other frames, and later rounds of a loop, may take other branches.
  if (kept.length > 0) return program;
  const looped = allSteps(program.steps).flatMap((step) =>
    step.kind === 'while' ? allSteps(step.body) : [],
  );
  const names = new Set([...actions, ...looped].flatMap((each) => ('name' in each ? each.name : [])));
  return { ...program, entryPoints: new Map([...program.entryPoints].filter(([name]) => names.has(name))) };
}
