import type { Type } from 'wesl/core';
import type { Place } from '../../../core/problems';
import type { Step } from '../references';

/** A name that a traced program declares. */
export interface Variable {
  name: string;
  type: Type;
  /** A `local` is a parameter, or is declared in a function. A `shared` one is not followed, since others change it too. */
  scope: 'local' | 'global' | 'shared';
}

/** Memory that a statement names. Its record holds one word for each dynamic index. */
export interface Target {
  root: Variable;
  steps: Step[];
  /** The pointer that is set to this, if the statement does not store to it. */
  pointer?: Variable;
}

/** A value that a statement gives. Its record holds its words, unless they are `known` beforehand. */
export interface Slot {
  type: Type;
  /** The name that is declared with it. */
  variable?: Variable;
  known?: Uint32Array;
}

/** A place in the program that adds a record each time that it runs: its number, then indices, then values. */
export interface Site {
  /** From 1. */
  number: number;
  kind: 'enter' | 'declare' | 'assign' | 'atomic' | 'branch' | 'call' | 'return' | 'barrier' | 'other';
  place: Place;
  /** The function that it is in. */
  fn: string;
  /** The function that it calls, or the keyword of its statement. */
  word: string;
  targets: Target[];
  /** The number of a texel's coordinates, which follow the targets' indices. */
  coordinates: number;
  slots: Slot[];
  /** The length of its record. */
  words: number;
  /** False if its statement goes on after it, as it does after a call in an expression. */
  endsStatement: boolean;
  /** The loops around it in its function, from the outermost inwards, and whether it starts a turn of the last. */
  loops: number[];
  startsTurn: boolean;
  /** The locals that are in scope before it runs. */
  visible: Variable[];
}
