import { describe, expect, it } from 'vitest';
import { testGpu } from '../../testing/gpu';
import { bound, entry, ownShaderJob } from '../../testing/ownShader';
import { validProgram } from '../../testing/validPrograms';
import { compileJob } from '../compileJob';
import { missingParentheses } from './parentheses';

const gpu = testGpu();
const RESULT = 'var<storage, read_write> r: array<u32, 2>';
const bareIn = (text: string) => missingParentheses(text).map(({ start, end }) => text.slice(start, end));

async function run(text: string) {
  const job = await ownShaderJob(text);
  const { program } = await compileJob(gpu.runner.device, job);
  return {
    values: [...(await gpu.runner.run(job)).r.data],
    warnings: program.warnings.map(({ line, message }) => `${line}: ${message}`),
    notes: job.lab.setup!(job).flatMap(({ kind, text: note }) => (kind === 'note' ? note : [])),
  };
}

describe('parentheses', () => {
  it.each([
    ['x = a << 8 | b;', ['a << 8']],
    ['return -a.x * f(b, c)[0] >> 2;', ['-a.x * f(b, c)[0]']],
    ['x |= a & ~b ^ c << d + 1e-3;', ['a & ~b', 'c << d + 1e-3', 'd + 1e-3']],
    ['x = a << b << c;', ['a << b']],
    ['if a < 1 && b || c {}', ['a < 1 && b']],
    ['f(vec2<u32>(a >> 1 & 3), array<vec2<u32>>(b) | *p - 1);', ['a >> 1', '*p - 1']],
    ['x = a + b * c < d << 1 && e == f && !g; y = a & b & c; // a & b | c', []],
  ])('are missing in %s around %j', (text, bare) => expect(bareIn(text)).toEqual(bare));

  it('are never missing in valid WGSL', () => {
    for (let seed = 0; seed < 50; seed++) expect(bareIn(validProgram(seed).text)).toEqual([]);
  });
});

describe.each([
  ['plain', ''],
  ['linked', '@if(false) const unused = 1;'],
])('%s code that only wgpu accepts', (_, ending) => {
  it.each([
    ['r[0] = id.x + 3 << 4 | 1;', [49, 0], /parentheses around "id.x \+ 3 << 4"/],
    ['r[1] = bitcast<u32>(-3.40282347e38f);', [0, 0xff7fffff], /largest f32/],
    ['let p = &n[1]; n[0] = 5; *p = 6; r = array(atomicLoad(&n[0]), atomicLoad(p));', [5, 6], /atomicStore/],
  ])('runs, with a warning at its line: %s', async (body, values, rule) => {
    const text = `${bound(RESULT)}var<workgroup> n: array<atomic<u32>, 2>;\n${entry(body, '1')}${ending}`;
    const result = await run(`//! pass main: 1\n${text}`);
    expect(result.values).toEqual(values);
    expect(result.warnings[0]).toMatch(/^4: /);
    for (const said of [result.warnings[0], result.notes[0]]) expect(said).toMatch(rule);
  });

  it('has its other faults at their own columns', async () => {
    const line = entry('r[0] = 1u << 2 | 1; r[1] = 0.5f;');
    const place = `own.wgsl:2:${line.indexOf('0.5f') + 1}:`;
    await expect(run(bound(RESULT) + line.replace('0.5f', '0.5f - true') + ending)).rejects.toThrow(place);
  });
});

it('leaves a valid program as it is', async () => {
  const text = bound(RESULT) + entry('r[0] = u32(3.4028235e38 / 1e31) - 34028230;');
  expect(await run(text)).toEqual({ values: [5, 0], warnings: [], notes: [] });
});

it('runs beside a vertex function that browsers refuse', async () => {
  const vertex = `struct V { @builtin(position) at: vec4f, @location(0) n: u32 } @vertex fn draw() -> V { return V(); }`;
  expect(await run(`${bound(RESULT)}${vertex}\n${entry('r[0] = 7;')}`)).toMatchObject({
    values: [7, 0],
    warnings: [expect.stringMatching(/^2: .*interpolate/)],
  });
});
