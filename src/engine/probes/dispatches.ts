import type { FnElem } from 'wesl/core';
import { elementCount, unravel } from '../../core/field';
import type { Dispatch } from '../commands';
import { findAttribute, type Syntax } from '../program/syntax';
import type { Run } from '../runner';
import { textOf } from './references';

/** One invocation in a run. */
export interface Invocation {
  /** Counts the run's dispatches from 0. */
  dispatch: number;
  /** Its `global_invocation_id`. */
  id: number[];
}

/** A dispatch's size as the GPU saw it. The host cannot know it for an indirect pass, or where an `override` decides. */
export interface Grid {
  groups: number[];
  groupSize: number[];
}

export function dispatchesOf({ commands }: Run): Dispatch[] {
  return commands.filter((command) => command.kind === 'dispatch');
}

/** The WGSL for an entry point's workgroup size. It holds at module scope, where no local name can hide another. */
export function groupSizeText(syntax: Syntax, fn: FnElem): string {
  const sides = findAttribute(fn, 'workgroup_size')!.params!;
  const side = (axis: number) => (sides[axis] ? `u32(${textOf(syntax, sides[axis].expression)})` : '1u');
  return `vec3u(${[0, 1, 2].map(side).join(', ')})`;
}

/** The x, y and z of an index that counts x fastest. */
export function positionIn(sides: number[], index: number): number[] {
  return unravel(index, sides.toReversed()).toReversed();
}

export function globalId(groupSize: number[], group: number[], lane: number): number[] {
  return positionIn(groupSize, lane).map((local, axis) => group[axis] * groupSize[axis] + local);
}

/** The global id of an invocation that is numbered group by group. */
export function idOfNumber({ groups, groupSize }: Grid, number: number): number[] {
  const lanes = elementCount(groupSize);
  return globalId(groupSize, positionIn(groups, Math.floor(number / lanes)), number % lanes);
}

export function describeId(id: number[]): string {
  return `(${id.join(', ')})`;
}
