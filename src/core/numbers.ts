export function clamp(value: number, low: number, high: number): number {
  return Math.min(Math.max(value, low), high);
}

/** Works past 2³², unlike a bit mask. */
export function roundUp(value: number, multiple: number): number {
  return Math.ceil(value / multiple) * multiple;
}

export function nextPowerOfTwo(value: number): number {
  return 2 ** Math.ceil(Math.log2(Math.max(1, value)));
}

export function median(values: readonly number[]): number {
  const sorted = values.toSorted((a, b) => a - b);
  return (sorted[(sorted.length - 1) >> 1] + sorted[sorted.length >> 1]) / 2;
}

/** Repeatable numbers in [0, 1), for samples, benchmarks and tests: a counter through MurmurHash3's finaliser. */
export function randomSource(start: number): () => number {
  let counter = start;
  return () => {
    let bits = (counter = (counter + 0x9e3779b9) | 0);
    bits = Math.imul(bits ^ (bits >>> 16), 0x85ebca6b);
    bits = Math.imul(bits ^ (bits >>> 13), 0xc2b2ae35);
    return ((bits ^ (bits >>> 16)) >>> 0) / 2 ** 32;
  };
}

/** A whole number from 0 to `count` - 1. */
export function randomBelow(random: () => number, count: number): number {
  return Math.floor(random() * count);
}

export function randomChoice<T>(random: () => number, choices: readonly T[]): T {
  return choices[randomBelow(random, choices.length)];
}
