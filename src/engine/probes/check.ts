import { bitsOf, createField, dtypes, elementCount, type Field, type Fields } from '../../core/field';
import { bitsToFloat } from '../../core/float';
import { halfToNumber } from '../../core/half';
import { checkedOutputs, type Job } from '../../core/job';
import { memo } from '../../core/memo';
import { trimRows } from '../../core/rows';
import { counted } from '../../core/text';
import { compileProgram } from '../compile';
import { RECORDS } from '../device';
import { ProgramError, type Problem } from '../../core/problems';
import { readField } from '../readback';
import { compileJob } from '../compileJob';
import { JUNK_BYTE, type Runner } from '../runner';
import { rewriteForCheck, SITE_WORDS, type Site } from './checkRewrite';
import { entryPointsOf, withRecords, withValues } from './common';

export interface Finding extends Problem {
  kind: Site['kind'];
  /** The first that went wrong here. */
  pass: string;
  invocation: number[];
}

export interface Unwritten {
  output: string;
  count: number;
  /** The output's first two sides, with 1 where an element was left alone. */
  mask: Field;
}

export interface Checked {
  /** In the order in which they first happened. */
  findings: Finding[];
  unwritten: Unwritten[];
  outputs: Fields;
}

const compileCheck = memo(async (device: GPUDevice, sources: string) => {
  let sites: (Site & Pick<Problem, 'file' | 'line' | 'column' | 'length'>)[] = [];
  let passes: string[] = [];
  const program = await compileProgram(device, withRecords(JSON.parse(sources)), true, (syntax, linked) => {
    const rewritten = rewriteForCheck(syntax);
    sites = rewritten.sites.map((site) => ({ ...site, ...linked.locate(site.start, site.end - site.start) }));
    passes = entryPointsOf(syntax).map((fn) => fn.name.ident.originalName);
    return rewritten.insertions;
  });
  return { program, sites, passes };
}, 4);

/** Finds indices out of bounds, the first NaN or infinity stored, and output elements that nothing wrote. */
export async function runCheck(runner: Runner, job: Job): Promise<Checked> {
  const { device } = runner;
  const { program, sites, passes } = await compileCheck(device, JSON.stringify(job.sources));
  const compiled = await compileJob(device, withValues(job, 1 + SITE_WORDS * sites.length), {
    program,
    wanted: checkedOutputs(job),
  });
  runner.rewind();
  const run = await runner.finish(runner.start(compiled));
  const [records, outputs] = await Promise.all([
    readField(device, run.fields.find(RECORDS)!),
    runner.read(run).then((read) => trimRows(job, read)),
  ]);

  const faults = sites.flatMap((site, index) => {
    const [count, time, entry, x, y, z, ...details] = records.data.subarray(
      1 + index * SITE_WORDS,
      1 + (index + 1) * SITE_WORDS,
    );
    if (count === 0) return [];
    const { kind, file, line, column, length } = site;
    const message = `${describe(site, details)}, in invocation (${x}, ${y}, ${z}) of ${passes[entry]}; ${counted(count, 'time')} in all`;
    const finding: Finding = {
      kind,
      file,
      line,
      column,
      length,
      severity: 'warning',
      message,
      pass: passes[entry],
      invocation: [x, y, z],
    };
    return [{ time, finding }];
  });
  const ordered = faults.sort((a, b) => a.time - b.time).map(({ finding }) => finding);
  const firstStore = ordered.find(({ kind }) => kind === 'store');
  const findings = ordered.filter((finding) => finding.kind !== 'store' || finding === firstStore);

  runner.rewind();
  const overJunk = await runner.finish(runner.start(compiled, true)).then(
    (second) => runner.read(second),
    (error: unknown): Fields => {
      // A loop whose bound is read from an output may not end over junk.
      if (error instanceof ProgramError) return {};
      throw error;
    },
  );
  const unwritten = Object.entries(overJunk).map(([name, field]) =>
    findUnwritten(name, outputs[name], field),
  );
  return { findings, unwritten: unwritten.filter(({ count }) => count > 0), outputs };
}

function describe({ kind, subject, signed }: Site, [a, b, c, d]: number[]): string {
  const index = (bits: number) => (signed ? bits | 0 : bits);
  if (kind === 'index') return `Index ${index(a)} is out of bounds: ${subject} has ${counted(b, 'element')}`;
  if (kind === 'texel') return `Texel (${index(a)}, ${index(b)}) is out of bounds: ${subject} is ${c} × ${d}`;
  const value = b === 16 ? halfToNumber(a >>> 16) : bitsToFloat(a);
  return `${value} is stored in ${subject}`;
}

/** An element that is zero after a run over zeros, and junk after a run over junk, was never written. Rows that the kernel did not count are left out. */
function findUnwritten(output: string, overZeros: Field, overJunk: Field): Unwritten {
  const [zeros, junk] = [bitsOf(overZeros), bitsOf(overJunk)];
  const untouched = (JUNK_BYTE * (256 ** dtypes[overJunk.dtype].bytes - 1)) / 255;
  const mask = createField('u8', overZeros.shape.slice(0, 2));
  const channels = elementCount(overJunk.shape.slice(2));
  let count = 0;
  for (let index = 0; index < zeros.length; index++) {
    if (junk[index] !== untouched || zeros[index] !== 0) continue;
    mask.data[Math.floor(index / channels)] = 1;
    count++;
  }
  return { output, count, mask };
}
