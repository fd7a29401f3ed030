import type { Job } from '../../../core/job';
import { memo } from '../../../core/memo';
import type { Run, Runner } from '../../runner';
import { compileProbe, runProbe, type ProbeOptions } from '../common';
import { MOST_ACCESSES, readRecords, recordWords, type Records } from './records';
import { rewriteForInspection, type Instrumented, type Scope } from './rewrite';

/** Which accesses a run logs: one of several parts, and only those at certain offsets. */
export interface Selection {
  room: number;
  part?: number;
  parts?: number;
  firstByte?: number;
  lastByte?: number;
}

export interface Recorder {
  instrumented: Instrumented;
  record: (selection: Selection) => Promise<Records & { run: Run }>;
}

const compile = memo(
  (device: GPUDevice, sources: string, scope: Scope) =>
    compileProbe(device, JSON.parse(sources), (syntax, locate) =>
      rewriteForInspection(syntax, locate, scope),
    ),
  4,
);

/** Rewrites a job's program for inspection, and gives the means to run it. */
export async function openRecorder(
  runner: Runner,
  job: Job,
  scope: Scope,
  options: ProbeOptions,
): Promise<Recorder> {
  const { program, rewritten } = await compile(runner.device, JSON.stringify(job.sources), scope);
  const checks = rewritten.checks.length;
  return {
    instrumented: rewritten,
    async record({ room, part = 0, parts = 1, firstByte = 0, lastByte = 0xffffffff }) {
      const values = {
        texelscope_words: recordWords(checks, Math.min(room, MOST_ACCESSES)),
        texelscope_part: part,
        texelscope_parts: parts,
        texelscope_firstByte: firstByte,
        texelscope_lastByte: lastByte,
      };
      const run = await runProbe(runner, job, { ...options, program, values });
      return { run, ...(await readRecords(runner.device, run, checks)) };
    },
  };
}
