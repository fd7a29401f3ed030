import type { ComponentType } from 'react';
import type { View } from '../core/document';
import type { Field } from '../core/field';
import type { Job } from '../core/job';
import type { Texel } from '../core/panels';
import type { Params } from '../core/params';
import type { Gpu } from '../engine/device';
import type { GpuField } from '../engine/memory';
import type { Projection } from './projection';

/** One side's latest good run. A new object after every run. `P` is its lab's parameters, for that lab's own views. */
export interface Shown<P = unknown> {
  gpu: Gpu;
  job: Job & { params: P };
  /** A field by its name in a program, such as `out_motion`. Use it at once: the next run reuses the buffer. */
  field: (name: string) => GpuField | undefined;
  /** Keeps these buffers from being freed, as at a change of lab, until the function that it returns is called. */
  lease?: () => () => void;
  /** In a comparison: these fields are not the run's own. `unfit` says why the user's files give none. */
  standIn?: { origin: 'reference' | 'file'; fields: string[]; unfit?: string };
}

/** How a view changes the document. Calls that share a `gesture`, such as those of one drag, are one undo step. */
export interface Actions {
  setParams: (params: Params, gesture?: string) => void;
  /**
   * Replaces inputs by small arrays that travel in the link, and sets parameters in the same step. The other inputs stay.
   * In place of an array, the name of another input hands on what the user gave for that one, if anything.
   */
  setInputs: (inputs: Record<string, Field | string>, params?: Params, gesture?: string) => void;
  /** Changes what is looked at. This is in the link, but is no undo step and starts no run. */
  setView: (change: Partial<View>) => void;
  select: (texel: Texel | undefined) => void;
}

/** What a panel's own component gets. */
export interface ViewProps<P = unknown> {
  shown: Shown<P>;
  /** `shown` is side B, while `actions` change side A. */
  sideB?: boolean;
  view: View;
  actions: Actions;
}

/** An overlay fills its picture's box, and takes pointer events only where it asks for them. */
export interface OverlayProps<P = unknown> extends ViewProps<P> {
  projection: Projection;
}

/** Finds a component in a lab's `views` folder. It loads when first drawn. */
export type FindView = <Props extends ViewProps>(lab: string, name: string) => ComponentType<Props>;
