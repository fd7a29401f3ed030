import { placeIn, type Problem } from '../../core/problems';
import type { Sources } from '../../core/sources';
import { generatedFileOf } from '../../core/translation';
import type { Linked } from './splice';

/** The WGSL that another language was turned into. Its places are the user's lines, where a line came from one. */
export function linkTranslated(main: string, { wgsl, origins }: NonNullable<Sources['translated']>): Linked {
  const lineStarts = [0, ...[...wgsl.matchAll(/\n/g)].map(({ index }) => index + 1)];
  return {
    code: wgsl,
    locate: (offset, length) =>
      origins[lineStarts.findLastIndex((start) => start <= offset)] ??
      placeIn(generatedFileOf(main), wgsl, offset, length),
  };
}

/** Puts the GPU compiler's words about generated WGSL in terms of the user's code. `hints` are its notes on the cause. */
export function explainTranslated(problem: Problem, hints: Problem[]): Problem {
  if (!/uniform control flow|non-uniform/i.test(problem.message))
    return { ...problem, message: `In the generated WGSL: ${problem.message}` };
  const test = hints.find(({ message }) => message.includes('control flow depends on'));
  const cause = test
    ? `, because of the test in ${test.file === problem.file ? '' : `${test.file}, `}line ${test.line}`
    : '';
  return {
    ...problem,
    message: `Some invocations of a workgroup may not reach this barrier or derivative${cause}, and WebGPU forbids that. In place of an early return or a branch around it, put only the work under the condition`,
  };
}
