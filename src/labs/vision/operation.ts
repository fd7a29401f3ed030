import type { InputSpecs } from '../../core/inputs';
import type { Lab, Task } from '../../core/lab';
import type { VisionParams } from './params';

export type VisionTask = Task<VisionParams>;

/** The part of the lab that depends on `op`. */
export interface Operation extends Pick<
  Lab<VisionParams>,
  'plan' | 'reference' | 'compare' | 'panels' | 'explain' | 'locate'
> {
  /** Its programs are `vision/FAMILY_tuned.wgsl` and `vision/FAMILY_literal.wgsl`. */
  family: string;
  inputs(params: VisionParams): InputSpecs;
}
