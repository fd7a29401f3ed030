import type { FieldType } from '../core/field';
import { limits } from '../core/limits';
import { levelName, levelShapes } from '../core/mipLevels';
import type { Program } from './compile';
import { errorAt, type Place } from '../core/problems';
import type { Step } from './program/directives';
import { holdsVolume } from './program/fieldNames';
import { wholeNumber, type Expression, type Scope } from '../core/expression';
import { extendScope } from './scope';

type WhileStep = Extract<Step, { kind: 'while' }>;

export type Action = { place: Place } & (
  | { kind: 'clear'; name: string }
  | { kind: 'copy' | 'swap'; from: string; to: string }
  | {
      kind: 'dispatch';
      name: string;
      /** What the job, `let` lines and loops give. Overrides see only this. */
      given: Scope;
      /** The same, with the program's constants. */
      scope: Scope;
      /** What `bind` lines say, by variable. */
      bound: ReadonlyMap<string, { field: string; level?: number }>;
      groups: number[] | { buffer: string; word: number };
    }
  /** Saves a `while` loop's flag after its last round, for the host to look at. */
  | { kind: 'report'; loop: WhileStep; rounds: number }
);

export type DispatchAction = Extract<Action, { kind: 'dispatch' }>;

/** A program's directives, unrolled for one job. */
export interface Schedule {
  scratch: Map<string, FieldType & { place: Place }>;
  actions: Action[];
  /** The fields that carry over from one frame to the next. */
  kept: { name: string; place: Place }[];
  /** The fields that begin as copies of others. */
  starts: { from: string; to: string; place: Place }[];
}

/** Lines such as `let` add no command, but take time all the same. */
const MOST_WALKED = 4 * limits.commands;

/** `rounds` says, by line, how often to run a `while` loop that its first batch did not settle. */
export function scheduleProgram(
  program: Program,
  outer: Scope,
  maxGroups: number,
  rounds: ReadonlyMap<number, number>,
): Schedule {
  const schedule: Schedule = { scratch: new Map(), actions: [], kept: [], starts: [] };
  let visited = 0;
  let walked = 0;

  function walk(steps: Step[], entered: Scope, boundOutside: DispatchAction['bound']): void {
    let [given, bound] = [entered, boundOutside];
    for (const step of steps) {
      const { place } = step;
      const scope = withConstants(given, program);
      if (++walked > MOST_WALKED)
        throw errorAt(place, `The directives take over ${MOST_WALKED} steps to follow`);
      const whole = (expression: Expression) => wholeNumber(expression(scope), place);
      const repeat = (body: Step[], index: string, count: number, beforeLast?: Action) => {
        if ((visited += count) > limits.commands)
          throw errorAt(place, `This repeats past the limit of ${limits.commands} steps`);
        for (let i = 0; i < count; i++) {
          if (beforeLast && i === count - 1) schedule.actions.push(beforeLast);
          walk(body, extendScope(given, index, i), bound);
        }
      };
      switch (step.kind) {
        case 'let':
          given = extendScope(given, step.name, step.value(scope));
          break;
        case 'buffer': {
          const most = step.levels ? whole(step.levels) : 1;
          const isVolume =
            most > 1 && holdsVolume(step.name, program.steps, [...program.entryPoints.values()]);
          levelShapes(step.shape.map(whole), most, isVolume).forEach((shape, level) =>
            schedule.scratch.set(levelName(step.name, level), { dtype: step.dtype, shape, place }),
          );
          break;
        }
        case 'bind':
          bound = new Map(bound).set(step.variable, {
            field: step.field,
            level: step.level && whole(step.level),
          });
          break;
        case 'start':
          schedule.starts.push(step);
          break;
        case 'keep':
          schedule.kept.push(step);
          break;
        case 'clear':
          schedule.actions.push(step);
          break;
        case 'copy':
        case 'swap':
          schedule.actions.push({ kind: step.kind, from: step.from, to: step.to, place });
          break;
        case 'pass': {
          const limit = Math.min(maxGroups, step.fold ? Math.max(1, whole(step.fold)) : Infinity);
          const groups = fold(step.groups.map(whole), limit, program.entryPoints.get(step.name)!.foldable);
          if (groups.some((count) => count > maxGroups))
            throw tooManyGroups(step.name, groups, maxGroups, place);
          if (!groups.includes(0))
            schedule.actions.push({ kind: 'dispatch', name: step.name, given, scope, bound, groups, place });
          break;
        }
        case 'indirect': {
          const groups = { buffer: step.buffer, word: whole(step.word) };
          schedule.actions.push({ kind: 'dispatch', name: step.name, given, scope, bound, groups, place });
          break;
        }
        case 'if':
          if (step.condition(scope)) walk(step.body, given, bound);
          break;
        case 'for':
          repeat(step.body, step.index, whole(step.count));
          break;
        case 'while': {
          const count = rounds.get(place.line) ?? Math.min(step.batch, step.max);
          repeat(step.body, 'round', count, { kind: 'clear', name: step.flag, place });
          schedule.actions.push({ kind: 'report', loop: step, rounds: count, place });
          break;
        }
      }
      if (schedule.actions.length > limits.commands)
        throw errorAt(place, `The run has over ${limits.commands} steps`);
    }
  }

  walk(program.steps, outer, new Map());
  return schedule;
}

function withConstants(given: Scope, { constants }: Program): Scope {
  return (name) => given(name) ?? constants.get(name)?.(given);
}

/** Breaks a long one-dimensional dispatch into rows of `limit` groups. The last row may have groups to spare. */
function fold(groups: number[], limit: number, foldable: boolean): number[] {
  const [count] = groups;
  return foldable && groups.length === 1 && count > limit ? [limit, Math.ceil(count / limit)] : groups;
}

function tooManyGroups(name: string, groups: number[], limit: number, place: Place): Error {
  const advice =
    groups.length === 1
      ? '. Give it less data or larger workgroups, or find the index with package::lib::dispatch, and it will be folded into rows'
      : '';
  return errorAt(place, `${name} needs ${groups.join(' × ')} workgroups; each side holds ${limit}${advice}`);
}
