import type { Fields } from './field';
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
