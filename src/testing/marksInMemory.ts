import type { CrashMarks } from '../app/run/track';

/** Crash marks without a browser: only code that holds the comment `// died` counts as having ended a page, until it is forgiven. */
export function marksInMemory(): CrashMarks {
  let forgiven = false;
  return {
    diedRunning: async ({ main, files }) => !forgiven && files[main].includes('// died'),
    forgive: async () => void (forgiven = true),
    whileMarked: (_gpu, _sources, work) => work(),
  };
}
