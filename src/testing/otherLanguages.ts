import { createField, fieldFromBytes, type Field, type Fields } from '../core/field';
import type { TestGpu } from './gpu';
import { ownShaderJob, type OwnShaderRun } from './ownShader';

/** Runs a shader under the file name `main`, which says its language. */
export function runnerOf(gpu: TestGpu, main: string): (text: string, how?: OwnShaderRun) => Promise<Fields> {
  return async (text, how) => gpu.runner.run(await ownShaderJob(text, { main, ...how }));
}

export const valuesOf = ({ data }: Field): number[] => [...data];

/** 0, 1, 2 and so on. As floats in a capture, each number tells the word that it was read from. */
export const count = (length: number): number[] => Array.from({ length }, (_, index) => index);

export const floats = (values: number[], shape = [values.length]): Field => createField('f32', shape, values);

export const words = (values: number[]): Field => createField('u32', [values.length], values);

/** The bytes of a uniform's capture. */
export function captured(values: number[]): Field {
  return fieldFromBytes('u8', [4 * values.length], new Uint8Array(Float32Array.from(values).buffer));
}
