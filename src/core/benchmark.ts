import { createField, type Field, type Fields } from './field';
import type { Params } from './params';

/** One kind of work for `texelscope bench`, listed in a lab's `benchmarks.ts`. */
export interface Benchmark {
  name: string;
  /** The sizes to time, as shares of the full size's elements. One that only varies another lists just 1. */
  scales?: number[];
  at(scale: number): Workload;
}

export interface Workload {
  /** For the row's name, such as "3840×2160". */
  size: string;
  /** The size that was aimed at, where real data only comes near it. */
  nominalSize?: string;
  params: Params;
  inputs(): Fields;
  /** Where this stands in a file of native timings, given with `--peer`: a key, or keys with dots between. */
  peer?: string;
}

/** A tenth has sides that no kernel was tuned to; a quarter of 4K is 1080p. */
export const USUAL_SCALES = [0.1, 0.25, 1];

/** A picture of the same shape with `scale` times the pixels: 4K, unless another is given. */
export function scaledFrame(
  scale: number,
  fullWidth = 3840,
  fullHeight = 2160,
): { width: number; height: number; size: string } {
  const [width, height] = [fullWidth, fullHeight].map((side) => Math.round(side * Math.sqrt(scale)));
  return { width, height, size: `${width}×${height}` };
}

/** Such as "420k" or "4.2M". */
export function roughCount(count: number): string {
  return new Intl.NumberFormat('en', { notation: 'compact' }).format(count).replace('K', 'k');
}

/** A photograph, a rendered frame or a mesh, as its lab reads it. */
export interface RealData {
  inputs: Fields;
  /** Those that the data implies, such as reversed Z. */
  params: Params;
}

/** The work whose speed depends on its data. A lab's `benchmarks.ts` exports it as `real`. */
export interface RealBenchmarks {
  /** The input that a lone file is. */
  input: string;
  /** Choose the operation that takes that input. */
  params?: Params;
  /** The lab's samples that are timed when no files are given. */
  samples: string[];
  on(data: RealData): Benchmark[];
}

/** Crops a picture, or extends it with its own mirror images, which keeps the size of its detail. */
export function mirroredTo({ dtype, shape, data }: Field, width: number, height: number): Field {
  const [rows, columns, channels = 1] = shape;
  const reflect = (at: number, side: number) => Math.min(at % (2 * side), 2 * side - 1 - (at % (2 * side)));
  const result = createField(dtype, [height, width, ...shape.slice(2)]);
  for (let y = 0, to = 0; y < height; y++) {
    const row = reflect(y, rows) * columns;
    for (let x = 0; x < width; x++) {
      const from = (row + reflect(x, columns)) * channels;
      for (let channel = 0; channel < channels; channel++) result.data[to++] = data[from + channel];
    }
  }
  return result;
}
