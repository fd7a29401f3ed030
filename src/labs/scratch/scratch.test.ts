import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { DiskLoader } from '../../cli/loader';
import { emptyDocument, type Side } from '../../core/document';
import { presetDocument } from '../../core/presetDocument';
import { createField, type Field, type Fields } from '../../core/field';
import { createJob } from '../../core/job';
import { decodeLink } from '../../core/link';
import type { Params } from '../../core/params';
import { knownParams } from '../../core/resolve';
import { shareDocument } from '../../core/share';
import { inspect } from '../../engine/probes/inspect/inspect';
import { exportProgram } from '../../engine/program/export';
import { Runner } from '../../engine/runner';
import { testGpu } from '../../testing/gpu';
import { forkCode, loadJob, loadLab, loadLabs } from '..';
import { presets } from './presets';

const gpu = testGpu();
const sideOf = (text: string, params: Params = {}) => ({
  params: { template: 'blank', ...params },
  inputs: {},
  edits: { 'scratch/blank.wgsl': text },
});
const jobOf = (side: Side) => loadJob('scratch', side, new DiskLoader());
async function jobOn({ params, edits = {} }: { params: Params; edits?: Side['edits'] }, inputs: Fields) {
  const lab = await loadLab('scratch', { params, edits });
  return createJob(lab, { params: knownParams(lab, params), edits, inputs });
}
const run = async (text: string, params?: Params) => gpu.runner.run(await jobOf(sideOf(text, params)));

const [W, H] = [71, 5];
const levels = createField(
  'f32',
  [H, W],
  Array.from({ length: W * H }, (_, i) => ((i * 37) % 101) / 100),
);
const image = createField(
  'f32',
  [H, W, 4],
  [...levels.data].flatMap((level) => [level, level, level, 1]),
);
const at = (x: number, y: number) =>
  levels.data[Math.min(H - 1, Math.max(0, y)) * W + Math.min(W - 1, Math.max(0, x))];
const template = async (name: string, params = {}) =>
  gpu.runner.run(await jobOn({ params: { template: name, ...params } }, { image }));
const around = (reach: number) => Array.from({ length: 2 * reach + 1 }, (_, i) => i - reach);
const sum = (values: ArrayLike<number>) => Array.from(values).reduce((a, b) => a + b);

function expectPicture({ data }: Field, expected: typeof at, white = 1, within = 1e-4) {
  const errors = [...levels.data].map((_, i) =>
    Math.abs(data[4 * i] / white - expected(i % W, Math.floor(i / W))),
  );
  expect(Math.max(...errors)).toBeLessThan(within);
}

describe('the templates', () => {
  it("take the motion lab's colour frame as their second sample", async () => {
    const { colour } = await new DiskLoader().sampleFile('motion-meadow.npz');
    const { inputs } = await jobOf({ params: { template: 'blur' }, inputs: {}, edits: {}, sample: 'meadow' });
    expect(inputs.image.shape).toEqual([360, 640, 4]);
    const last = Array.from(inputs.image.data.slice(-4), (share) => Math.round(255 * share));
    expect(last).toEqual([...colour.data.slice(-3), 255]);
  });

  it.each(presets.map(({ id }) => id).filter((id) => id !== 'missing_barrier'))(
    '%s is clean under inspection, which leaves its outputs as they are',
    async (id) => {
      const job = await jobOn(
        { params: { template: id, frame: 3, width: W, height: H } },
        { image, Source: image, source: image, iChannel0: image },
      );
      const { findings, outputs } = await inspect(gpu.runner, job);
      expect(findings).toEqual([]);
      for (const [name, { data }] of Object.entries(await gpu.runner.run(job)))
        expect(
          data.every((value, i) => Math.abs(value - outputs[name].data[i]) < 1e-5),
          name,
        ).toBe(true);
    },
  );

  it('open on the test card with a panel for each field', async () => {
    const jobs = await Promise.all(presets.map((preset) => jobOf(presetDocument('scratch', preset).a)));
    for (const job of jobs) {
      const rows = job.lab.setup!(job).filter(({ kind }) => kind === 'input' || kind === 'output');
      expect(job.lab.panels(job).map(({ title }) => title)).toHaveLength(rows.length);
    }
  });

  it('sharpen at -1 is a box blur', async () => {
    const { result } = await template('sharpen', { radius: 1, amount: -1 });
    expectPicture(
      result,
      (x, y) => sum(around(1).flatMap((j) => around(1).map((i) => at(x + i, y + j)))) / 9,
    );
  });

  it('blur is the two-dimensional Gaussian', async () => {
    const weight = (i: number) => Math.exp(-(i ** 2) / 8);
    const taps = (x: number, y: number) =>
      around(6).flatMap((j) => around(6).map((i) => weight(i) * weight(j) * at(x + i, y + j)));
    expectPicture(
      (await template('blur', { sigma: 2 })).result,
      (x, y) => sum(taps(x, y)) / sum(around(6).map(weight)) ** 2,
    );
  });

  it('histogram counts every texel once', async () => {
    const { bins } = await template('histogram', { channel: 'red' });
    expect([sum(bins.data), bins.data[255]]).toEqual([
      W * H,
      levels.data.filter((value) => value === 1).length,
    ]);
  });

  it('scan gives each bright texel its place', async () => {
    let count = 0;
    expect([...(await template('scan', { threshold: 0.555 })).before.data]).toEqual(
      [...levels.data].map((value) => (value > 0.555 ? count++ : count)),
    );
  });

  it('warp with no turn copies the picture through its textures', async () => {
    expectPicture((await template('warp', { turn: 0 })).result, at, 255, 0.01);
  });
});

describe('declarations', () => {
  const withMembers = (members: string) =>
    sideOf(`struct P { ${members} }\n@group(0) @binding(0) var<uniform> p: P;\n//! let given = 1`);

  it('make controls of the members that nothing else supplies', async () => {
    const { params } = await loadLab(
      'scratch',
      withMembers(
        'gain: f32 /*! -1..4 = 0.5 "How much." */, mode: u32, /*! a | b = b */ flip: u32 /*! toggle = on */, tint: vec3f /*! = 1, 0.5, 0 */, plain: i32, given: u32, size: vec2u',
      ),
    );
    expect(params).toMatchObject({
      gain: { min: -1, max: 4, default: 0.5, help: 'How much.' },
      mode: { kind: 'choice', default: 'b' },
      flip: { kind: 'boolean', default: true },
      tint: { kind: 'list', default: [1, 0.5, 0] },
      plain: { integer: true },
    });
    expect(['given', 'size'].filter((name) => name in params)).toEqual([]);
  });

  it.each([
    [withMembers('gain: f32 /*! 0..1 = 2 */'), /blank.wgsl:1:.*default 2/],
    [withMembers('gain: u32 /*! -1..1 */'), /whole numbers that a u32 holds/],
    [sideOf('//! budget 9\n//! input a: picture'), /:2:.*input NAME: colour/],
    [sideOf('//! let n = n\n//! output a: f32[n]'), /"n" is not/],
    [sideOf('//! output a: f32[100000, 100000]'), /40000000000 bytes; the limit is/],
    [sideOf('//! lab nothing'), /no lab "nothing"/],
  ])('are refused with their cause %#', async (side, message) => {
    await expect(jobOf(side)).rejects.toThrow(message);
  });

  it('refuse a dispatch past the limit, with the numbers', async () => {
    await expect(run('//! pass main: 1, 70000\n@compute @workgroup_size(1) fn main() {}')).rejects.toThrow(
      /1 × 70000.*65535/,
    );
  });
});

describe('a kept buffer', () => {
  const counter = `//! output total: u32[1]
//! keep out_total
//! pass main: 1
struct P { frame: u32, by: u32 }
@group(0) @binding(0) var<uniform> p: P;
@group(0) @binding(1) var<storage, read_write> out_total: array<u32>;
@compute @workgroup_size(1) fn main() { out_total[0] += p.by * (p.frame + 1); }`;
  const totals = async (steps: Params[]) => {
    const runner = new Runner(gpu.runner.device);
    const found = [];
    for (const { playing, ...params } of steps)
      found.push(
        (await runner.run(await jobOf(sideOf(counter, params)), { playing: playing === true })).total.data[0],
      );
    runner.destroy();
    return found;
  };

  it('is the same at a frame however that frame was reached', async () => {
    expect(await totals([0, 1, 1, 4, 2, 4].map((frame) => ({ frame })))).toEqual([1, 3, 3, 15, 6, 15]);
  });

  it('starts again after a change, unless it is playing', async () => {
    expect(await totals([{ frame: 1 }, { frame: 1, by: 10 }])).toEqual([3, 30]);
    expect(await totals([{ frame: 1 }, { frame: 1, by: 10, playing: true }, { frame: 2, by: 10 }])).toEqual([
      3, 3, 33,
    ]);
  });
});

it('lets one field be a texture in one pass and a buffer in the next', async () => {
  const text = `//! buffer middle: u32[height, width]
//! output result: u32[height, width]
//! pass draw: width, height
//! pass add: width * height
//! pass load: width, height
@group(0) @binding(0) var middle__target: texture_storage_2d<r32uint, write>;
@group(0) @binding(1) var<storage, read_write> middle: array<u32>;
@group(0) @binding(2) var middle__source: texture_2d<u32>;
@group(0) @binding(3) var out_result: texture_storage_2d<r32uint, write>;
@compute @workgroup_size(1) fn draw(@builtin(global_invocation_id) id: vec3u) { textureStore(middle__target, id.xy, vec4u(10 * id.y + id.x)); }
@compute @workgroup_size(1) fn add(@builtin(global_invocation_id) id: vec3u) { middle[id.x] += 100; }
@compute @workgroup_size(1) fn load(@builtin(global_invocation_id) id: vec3u) { textureStore(out_result, id.xy, textureLoad(middle__source, id.xy, 0)); }`;
  expect([...(await run(text, { width: 3, height: 2 })).result.data]).toEqual([100, 101, 102, 110, 111, 112]);
});

it("forks another lab's program, with its sample and its reference, into a link that stands alone", async () => {
  const detile = await loadLab('detile');
  const code = forkCode('detile', 'detile/literal.wgsl', {
    'detile/literal.wgsl': detile.files['detile/literal.wgsl'],
  });
  const document = { ...emptyDocument('scratch'), a: { ...code, inputs: {}, sample: 'vita' } };
  code.edits['scratch/detile_literal.wgsl'] += '\n//! output extra: u32[4]';
  await gpu.expectMatchesReference(await jobOf(document.a));
  expect(
    decodeLink(shareDocument(await loadLabs(document), document, () => undefined).fragment).document.a.edits,
  ).toHaveProperty(['detile/bytes.wgsl']);
});

it('saves a program with its imports as one plain file, which runs as it did', async () => {
  const job = await jobOn({ params: { template: 'scan', threshold: 0.3 } }, { image });
  const text = await exportProgram(job.sources);
  expect(text).not.toContain('package::');
  expect(text).toContain('/*! 0..1 = 0.6');
  const again = await jobOn(sideOf(text, { threshold: 0.3 }), { image });
  expect(await gpu.runner.run(again)).toEqual(await gpu.runner.run(job));
});

describe('the tutorial', () => {
  // A `wgsl` block is a whole program, and a `diff` block changes the one before it.
  const programs: string[] = [];
  for (const [, kind, block] of readFileSync('docs/tutorial.md', 'utf8').matchAll(
    /^```(wgsl|diff)\n(.*?)^```/gms,
  )) {
    const changed = (text: string, [, out, added]: string[]) =>
      text.replace(out.replace(/^./gm, ''), added.replace(/^./gm, ''));
    programs.push(
      kind === 'wgsl'
        ? block
        : [...block.matchAll(/((?:^-.*\n)+)((?:^\+.*\n)*)/gm)].reduce(changed, programs.at(-1)!),
    );
  }
  const jobAt = (step: number, params = {}) => jobOn(sideOf(programs[step], params), { image });
  const meanOf = (radius: number) => (x: number, y: number) =>
    sum(around(radius).map((i) => at(x + i, y))) / (2 * radius + 1);

  it('has six steps, each unlike the last', () => {
    expect([programs.length, new Set(programs).size]).toEqual([6, 6]);
  });

  it('ends on the file in examples', () => {
    expect(readFileSync('examples/tutorial.wgsl', 'utf8')).toBe(programs.at(-1));
  });

  it('copies the picture, and then blurs it under a control', async () => {
    expectPicture((await gpu.runner.run(await jobAt(0))).result, at);
    expect((await jobAt(1)).params.radius).toBe(4);
    expectPicture((await gpu.runner.run(await jobAt(2, { radius: 0 }))).result, at);
  });

  it('has the fault that it says, and then mends it', async () => {
    expect((await inspect(gpu.runner, await jobAt(2))).findings[0].message).toContain(
      'out of bounds: in_image',
    );
    const { findings, outputs } = await inspect(gpu.runner, await jobAt(3));
    expect(findings).toEqual([]);
    expectPicture(outputs.result, meanOf(4));
  });

  it('is stopped in its endless loop, and ends with a second pass', async () => {
    const tiny = { image: createField('f32', [1, 1, 4]) };
    await expect(gpu.runner.run(await jobOn(sideOf(programs[4]), tiny))).rejects.toThrow('did not end');
    expectPicture(
      (await gpu.runner.run(await jobAt(5))).result,
      (x, y) => sum(around(4).map((j) => meanOf(4)(x, y + j))) / 9,
    );
  });
});
