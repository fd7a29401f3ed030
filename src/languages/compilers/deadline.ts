/** A compiler that has worked on a shader for this long counts as hung. The largest shaders tried take under a second. */
export const DEADLINE_SECONDS = 30;

export const HUNG = `did not finish within ${DEADLINE_SECONDS} seconds, and was stopped`;

/** In Node, stops `work` at the deadline, even inside WebAssembly. The page ends its worker instead. */
export function withDeadline<T>(work: () => T): T {
  const vm = globalThis.process?.getBuiltinModule?.('node:vm');
  return vm ? (vm.runInNewContext('work()', { work }, { timeout: 1000 * DEADLINE_SECONDS }) as T) : work();
}

export function failureOf(compiler: string, error: unknown): string {
  const isHung = (error as { code?: string } | undefined)?.code === 'ERR_SCRIPT_EXECUTION_TIMEOUT';
  return `The compiler ${compiler} ${isHung ? HUNG : 'crashed on this shader'}`;
}
