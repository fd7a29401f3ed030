import type { Equation } from './equation';
import { modes } from './equations.json';
import type { Surface } from './level';

interface Variant {
  gpus: string[];
  pipeBankXorMask: number;
  equations: Record<string, Equation>;
}

export function measuredVariant(mode: string, gpu: string): Variant {
  return (modes as Record<string, Variant[]>)[mode].find((variant) => variant.gpus.includes(gpu))!;
}

export function measuredEquation({ swizzleMode, gpu, elementBits }: Surface): Equation {
  return measuredVariant(swizzleMode, gpu).equations[elementBits / 8];
}
