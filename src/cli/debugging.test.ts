import { expect, it } from 'vitest';
import { cliFolder, expectRefusal } from '../testing/cli';

const { texelscope, written } = cliFolder();

const shader = (barrier: string) => `@group(0) @binding(0) var<storage, read_write> turned: array<u32>;
var<workgroup> tile: array<u32, 4>;
@compute @workgroup_size(4) fn main(@builtin(global_invocation_id) id: vec3u) {
  tile[id.x % 4] = id.x * 10;
  ${barrier}
  turned[id.x] = tile[3 - id.x % 4];
}`;
const SETUP = ['--setup', 'output turned: u32[8]'];
const racy = written('racy.wgsl', shader(''));
const sound = written('sound.wgsl', shader('workgroupBarrier();'));

it('inspect gives a race its file and lines, and the status 1', () => {
  const { status, stdout } = texelscope(['inspect', racy, ...SETUP, '--json']);
  expect([status, JSON.parse(stdout)]).toMatchObject([
    1,
    { findings: [{ kind: 'race', lines: [4, 6], files: [racy, racy] }], skipped: [] },
  ]);
});

it('inspect fails for what it could not check only with --strict', () => {
  const idle = ['inspect', sound, ...SETUP, '--setup', 'pass main: 0', '--setup', 'clear turned'];
  expect([texelscope(idle).status, texelscope([...idle, '--strict']).status]).toEqual([0, 1]);
});

it('trace lists an invocation’s values, and refuses one that does not exist', () => {
  const { steps } = JSON.parse(texelscope(['trace', sound, ...SETUP, '--at', '5,0,0', '--json']).stdout);
  expect(steps.filter(({ kind }: { kind: string }) => kind === 'assign')).toMatchObject([
    { line: 4, name: 'tile[1]', value: 50 },
    { line: 6, name: 'turned[5]', value: 60 },
  ]);
  expectRefusal(texelscope(['trace', sound, ...SETUP, '--at', '8']), 'no invocation (8, 0, 0)');
  expectRefusal(texelscope(['trace', sound, '--at', '1.5']), '--at takes whole numbers');
});
