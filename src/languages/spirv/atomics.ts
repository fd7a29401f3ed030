import { Op } from './codes';
import type { Instruction } from './module';

const FUNCTIONS: Record<number, string | undefined> = {
  [Op.AtomicLoad]: 'atomicLoad',
  [Op.AtomicExchange]: 'atomicExchange',
  [Op.AtomicIAdd]: 'atomicAdd',
  [Op.AtomicISub]: 'atomicSub',
  [Op.AtomicSMin]: 'atomicMin',
  [Op.AtomicUMin]: 'atomicMin',
  [Op.AtomicSMax]: 'atomicMax',
  [Op.AtomicUMax]: 'atomicMax',
  [Op.AtomicAnd]: 'atomicAnd',
  [Op.AtomicOr]: 'atomicOr',
  [Op.AtomicXor]: 'atomicXor',
};

export interface AtomicOperation {
  operands: number[];
  /** Statements that leave the old value in `result`. */
  write: (pointer: string, args: string[], result: string) => string;
}

/** The operation of an atomic instruction that has a result. Its pointer is its third word. */
export function atomicOperation({ op, words }: Instruction): AtomicOperation | undefined {
  const name = FUNCTIONS[op];
  if (name)
    return {
      operands: words.slice(5),
      write: (pointer, args, result) => `${result} = ${name}(${[pointer, ...args].join(', ')});`,
    };
  if (op !== Op.AtomicCompareExchange) return undefined;
  // WGSL's exchange may fail although the values are equal, and theirs may not.
  const write = (pointer: string, [value, expected]: string[], result: string) =>
    `loop { let attempt = atomicCompareExchangeWeak(${pointer}, ${expected}, ${value}); ${result} = attempt.old_value; if attempt.exchanged || ${result} != ${expected} { break; } }`;
  return { operands: words.slice(6), write };
}
