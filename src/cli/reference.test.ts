import { expect, it } from 'vitest';
import { createField } from '../core/field';
import { decodeLink } from '../core/link';
import { encodeNpy } from '../formats/npy';
import { cliFolder, expectRefusal } from '../testing/cli';
import { bound, entry } from '../testing/ownShader';

const { texelscope, written } = cliFolder();

const VARIABLES = bound('var<storage> src: array<f32>', 'var<storage, read_write> dst: array<f32>');
const TWICE = 'if id.x < arrayLength(&dst) { dst[id.x] = 2 * src[id.x]; }';
const shader = (name: string, body: string) => written(name, VARIABLES + entry(body));

const ramp = Array.from({ length: 16 }, (_, index) => index + 1);
const DATA = ['--in', `src=${written('src.npy', encodeNpy(createField('f32', [16], ramp)))}`];
const plain = shader('plain.wgsl', TWICE);
const nudged = shader('nudged.wgsl', 'dst[id.x] = bitcast<f32>(bitcast<u32>(2 * src[id.x]) + 2);');

it('keeps a reference and its tolerance in a link, which check then uses', () => {
  const linkWith = (...flags: string[]) =>
    texelscope(['link', nudged, ...DATA, '--reference', plain, ...flags]).stdout.trim();
  const link = linkWith('--max-ulp', '2');
  expect(decodeLink(link).document.reference).toMatchObject({ file: plain, tolerance: { maxUlp: 2 } });
  expect(texelscope(['check', link])).toMatchObject({
    status: 0,
    stdout: expect.stringContaining('Matches plain.wgsl, within 2 ULP'),
  });
  expect(texelscope(['check', link, '--exact'])).toMatchObject({
    status: 1,
    stdout: expect.stringContaining('(2 ULP)'),
  });
  expect(texelscope(['check', linkWith()]).status).toBe(1);
});

it('says which outputs expected files do not give', () => {
  const two = written(
    'two.wgsl',
    `${VARIABLES}@group(0) @binding(2) var<storage, read_write> more: array<f32>;\n${entry(`${TWICE} more[id.x] = 1;`)}`,
  );
  const expected = written(
    'dst.npy',
    encodeNpy(
      createField(
        'f32',
        [16],
        ramp.map((value) => 2 * value),
      ),
    ),
  );
  const { status, stdout } = texelscope(['check', two, ...DATA, '--reference', `dst=${expected}`, '--json']);
  expect([status, JSON.parse(stdout).unchecked]).toEqual([0, ['more']]);
});

it('fails a timing only if a named tolerance is passed, and says by how much the sides differ', () => {
  const free = texelscope(['bench', nudged, plain, ...DATA]);
  expect(free).toMatchObject({
    status: 0,
    stdout: expect.stringMatching(/dst in 16 texels, by up to .* \(2 ULP\)/),
  });
  const strict = texelscope(['bench', nudged, ...DATA, '--reference', plain, '--max-ulp', '1', '--json']);
  expect([strict.status, JSON.parse(strict.stdout)]).toMatchObject([
    1,
    { reference: plain, ratio: expect.any(Number) },
  ]);
  expect(texelscope(['bench', nudged, plain, ...DATA, '--max-ulp', '2']).status).toBe(0);
}, 60_000);

it('finds the size at which a kernel goes wrong, and prints a link that shows it', () => {
  const inFours = shader('fours.wgsl', 'if id.x < arrayLength(&dst) / 4 * 4 { dst[id.x] = 2 * src[id.x]; }');
  const { status, stdout } = texelscope(['check', inFours, ...DATA, '--reference', plain, '--try-inputs']);
  expect(stdout).toMatch(
    /Matches plain.wgsl[^]*Random data \(src\): matches[^]*Odd sizes \(src: f32 \[15\]\): differs/,
  );
  expect(status).toBe(1);
  const link = /http\S+/.exec(stdout)![0];
  expect(texelscope(['check', link]).stdout).toContain('dst differs in 3 of 15 texels; first at index 12');
});

it('refuses a reference that cannot answer, and names it', () => {
  const check = (reference: string) => texelscope(['check', plain, ...DATA, '--reference', reference]);
  expectRefusal(check('naive'), 'There is no @compute function "naive"');
  expectRefusal(check(shader('broken.wgsl', 'nonsense;')), 'The reference, broken.wgsl');
  expectRefusal(
    check(written('other.wgsl', (VARIABLES + entry(TWICE)).replaceAll('src', 'data'))),
    'it reads data',
  );
  expectRefusal(
    check(written('sum.wgsl', (VARIABLES + entry(TWICE)).replaceAll('dst', 'sum'))),
    'Cannot compare outputs',
  );
});
