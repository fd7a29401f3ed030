import { GCProfiler, getHeapStatistics, setFlagsFromString } from 'node:v8';
import { runInNewContext } from 'node:vm';

const MAX_RUNS = 5;
/** No further run is begun after this long. */
const PATIENCE_MS = 700;

/** The fastest of a few runs, since the first also compiles the code. */
export async function microsecondsOf(work: () => unknown): Promise<number> {
  let fastest = Infinity;
  const begun = performance.now();
  for (let runs = 0; runs < MAX_RUNS && performance.now() - begun < PATIENCE_MS; runs++) {
    const start = performance.now();
    await work();
    fastest = Math.min(fastest, 1000 * (performance.now() - start));
  }
  return fastest;
}

function collectGarbage(): void {
  setFlagsFromString('--expose-gc');
  // The memory of dead arrays is freed in the background, and the second collection waits for that.
  runInNewContext('gc(); gc();');
}

/**
 * Runs `work` once, and gives the most that it added to the heap and to typed arrays, garbage included.
 * Only a collection lowers that sum, so it peaks just before one, or at the end.
 */
export async function withPeakBytes<Result>(
  work: () => Result | Promise<Result>,
): Promise<{ result: Result; peakBytes: number }> {
  const held = () => getHeapStatistics().used_heap_size + getHeapStatistics().external_memory;
  collectGarbage();
  const before = held();
  const profiler = new GCProfiler();
  profiler.start();
  const result = await work();
  const atEnd = held();
  const peak = profiler
    .stop()
    .statistics.map(({ beforeGC }) => beforeGC.heapStatistics)
    .reduce((most, heap) => Math.max(most, heap.usedHeapSize + heap.externalMemory), atEnd);
  return { result, peakBytes: peak - before };
}
