import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readCases, runCase } from '../../cli/cases';
import { variants } from '../../core/document';
import { InputError } from '../../core/errors';
import { checkedOutputs, createJob, type Job } from '../../core/job';
import { ProgramError } from '../../core/problems';
import { trimRows } from '../../core/rows';
import { labTitles, loadLab } from '../../labs';
import { testGpu } from '../../testing/gpu';
import { compileProgram } from '../compile';
import { scheduleProgram } from '../schedule';
import { jobScope } from '../scope';
import { inspect } from './inspect/inspect';
import { compileWatch, runWatch, type Watch } from './watch';

const gpu = testGpu();
const FILE = 'scratch/blank.wgsl';

/** A 5 × 3 picture under workgroups that overhang it. */
function textOf(body: string, helpers: string) {
  return `//! output result: f32[height, width]
//! pass main: ceil(width / 4), ceil(height / 4)
@group(0) @binding(0) var<storage, read_write> out_result: array<f32>;
@compute @workgroup_size(4, 4) fn main(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= 5 || id.y >= 3 { return; } let i = id.y * 5 + id.x;
  ${body}
}
${helpers}`;
}

async function jobOf(body: string, helpers = '') {
  const code = {
    params: { template: 'blank', width: 5, height: 3 },
    edits: { [FILE]: textOf(body, helpers) },
  };
  return createJob(await loadLab('scratch', code), { ...code, inputs: {} });
}

/** Watches what stands between « and ». */
async function watch(body: string, helpers = '', texel = { x: 3, y: 1 }, pass?: string) {
  const marked = textOf(body, helpers);
  const job = await jobOf(body.replace(/[«»]/g, ''), helpers.replace(/[«»]/g, ''));
  return runWatch(
    gpu.runner,
    job,
    { file: FILE, start: marked.indexOf('«'), end: marked.indexOf('»') - 1, pass },
    () => texel,
  );
}

const traceOf = async (body: string) => [...(await watch(body)).recorded!.trace!.values.data];

describe('a watch', () => {
  it('gives a picture of every invocation, cut to the output that the pass covers', async () => {
    const { type, recorded } = await watch('out_result[i] = f32(«i * 2») + 1;');
    expect([type, recorded!.values.shape, recorded!.grid.output]).toEqual(['u32', [3, 5, 1], 'result']);
    expect([...recorded!.values.data]).toEqual(Array.from({ length: 15 }, (_, i) => 2 * i));
  });

  it.each([
    ['a value through a loop', 'var s = 0u; for (var k = 1u; k < 4; k++) { s += «k * i»; }', [8, 16, 24]],
    [
      'a target, after it is assigned',
      'var s = 0u; for (var k = 1u; k < 4; k++) { «s» += k * i; }',
      [8, 24, 48],
    ],
    ['a loop counter where it is declared', 'for (var «k» = -1; k < 2; k++) {}', [-1, 0, 1]],
    ['a declared name', 'let «half» = vec2f(id.xy) / 2;', [1.5, 0.5]],
    ['the whole of a partly selected expression', 'let a = «1 + i» * 2;', [17]],
    ['a comparison after &&', 'let a = i > 0 && «i % 4 == 0»;', [1]],
    ['an operand of a comparison after &&', 'let a = i > 0 && «i % 5» == 0;', [3]],
    ['nothing past a short circuit', 'let a = i > 8 && «i % 5» == 0;', []],
    ['a condition with no space before it', 'if«(i == 8)» {}', [1]],
    ['a call, by its name', 'let a = «min»(i, 5u);', [5]],
    ['a short array', 'let «a» = array(vec2u(i), id.xy);', [8, 8, 3, 1]],
    ['a matrix', 'let m = «mat2x2f(1, 2, 3, f32(i))»;', [1, 2, 3, 8]],
  ])('lists %s', async (_, body, values) => {
    expect(await traceOf(body)).toEqual(values);
  });

  it('evaluates a call with effects once', async () => {
    const bump = 'var<private> n: u32; fn bump() -> u32 { n++; return n; }';
    const { run, recorded } = await watch('let a = «bump()»; out_result[i] = f32(n);', bump);
    expect([...recorded!.trace!.values.data]).toEqual([1]);
    expect([...(await gpu.runner.read(run!)).result.data]).toEqual(Array(15).fill(1));
  });

  it('follows a shared function into the pass that is asked for', async () => {
    const helpers =
      'fn twice(«v»: u32) -> u32 { return 2 * v; }\n//! pass other: 1\n@compute @workgroup_size(2) fn other() { _ = twice(7); }';
    const { passes, recorded } = await watch('_ = twice(i);', helpers, { x: 1, y: 0 }, 'other');
    expect([passes, recorded!.trace!.invocation, [...recorded!.values.data]]).toEqual([
      ['main', 'other'],
      [1, 0, 0],
      [7, 7],
    ]);
  });

  it('says why it cannot show a call that is a statement', async () => {
    await expect(watch('«workgroupBarrier»();')).rejects.toThrow('gives no value');
  });

  it('shows a constant without running, and says why it cannot show an array', async () => {
    expect(await watch('var a: array<u32, «2 * 3»>;')).toMatchObject({ constant: '6' });
    await expect(watch('var a: array<u32, 17>; let b = «a»;')).rejects.toThrow(
      'select a member or an element',
    );
  });
});

it('gives a workgroup size to an override that nothing else names', async () => {
  const helpers = `//! pass wide: 1\noverride lanes: u32; /*! 1..8 = 7 */
@compute @workgroup_size(lanes) fn wide(@builtin(local_invocation_index) lane: u32) { out_result[lane] = 1; }`;
  expect((await gpu.runner.run(await jobOf('', helpers))).result.data.lastIndexOf(1)).toBe(6);
});

describe('the loop budget', () => {
  const budget = '\n//! budget 256';
  it.each([
    ['while (true) {}', ''],
    ['for (var a = 0; a < 100; a++) { for (var b = 0; b < 100; b++) {} }', ''],
    [
      'for (var a = 0; a < 100; a++) { _ = spin(); }',
      'fn spin() -> u32 { var n = 0u; loop { n++; if n > 99 { return n; } } }',
    ],
    [
      '',
      '//! pass waits: 1\n@compute @workgroup_size(4) fn waits() { while (true) { workgroupBarrier(); } }',
    ],
  ])('stops %s %s', async (body, helpers) => {
    await expect(gpu.runner.run(await jobOf(body, helpers + budget))).rejects.toThrow(
      /did not end.*256 times/,
    );
  });

  it('is raised by a directive', async () => {
    const body = 'for (var n = 0; n < 70000; n++) { out_result[i] += 1; }';
    await expect(gpu.runner.run(await jobOf(body))).rejects.toThrow('//! budget');
    expect((await gpu.runner.run(await jobOf(body, '//! budget 70000'))).result.data[14]).toBe(70000);
  });
});

/** A watch of the first numbers in a job's first pass, which the device has accepted. */
async function firstWatch(job: Job): Promise<Watch> {
  const program = await compileProgram(gpu.runner.device, job.sources, false);
  const { actions } = scheduleProgram(program, jobScope(job, new Set(checkedOutputs(job))), 65535, new Map());
  const { file, line } = program.entryPoints.get(
    actions.find((each) => each.kind === 'dispatch')!.name,
  )!.place;
  const text = job.sources.files[file];
  const body = text.indexOf('{', text.split('\n', line - 1).join('\n').length);
  for (const { index } of text.slice(body).matchAll(/\w+/g)) {
    const candidate = { file, start: body + index, end: body + index };
    const compiled = await compileWatch(gpu.runner.device, job.sources, candidate).catch((error: unknown) => {
      // Keywords and structs cannot be watched.
      if (!(error instanceof InputError) || error instanceof ProgramError) throw error;
    });
    if (compiled && !compiled.layout.constant) return candidate;
  }
  throw new Error(`Nothing in ${file} could be watched`);
}

describe.each(Object.keys(labTitles).filter((id) => existsSync(`vectors/${id}/cases.json`)))(
  'the programs of %s',
  (id) => {
    it('pass an inspection with the expected outputs, no race and no index out of bounds, and take a watch', async () => {
      const seen = new Set();
      for (const entry of (await readCases(`vectors/${id}/cases.json`)).filter(({ error }) => !error)) {
        for (const variant of variants) {
          const jobs: Job[] = [];
          await runCase({ ...entry, expect: {} }, async (job) => (jobs.push(job), {}), variant);
          const [job] = jobs;
          const file = job.sources.main;
          if (seen.has(file)) continue;
          seen.add(file);
          const { outputs, findings } = await inspect(gpu.runner, job);
          expect(await runCase(entry, async () => outputs, variant), file).toEqual([]);
          expect(findings.filter(({ kind }) => kind === 'bounds' || kind === 'race')).toEqual([]);

          const candidate = await firstWatch(job);
          // A software driver takes seconds over a program's pipelines, so only a long campaign builds them all again.
          if (seen.size > 1 && !process.env.FUZZ) continue;
          const { run } = await runWatch(gpu.runner, job, candidate);
          expect(
            await runCase(
              entry,
              () => gpu.runner.read(run!, checkedOutputs(job)).then((read) => trimRows(job, read)),
              variant,
            ),
            file,
          ).toEqual([]);
        }
      }
      expect(seen.size).toBeGreaterThan(1);
    });
  },
);
