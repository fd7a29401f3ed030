import { spawn } from 'node:child_process';
import { once } from 'node:events';
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  readFileSync,
  rmSync,
  statSync,
  symlinkSync,
  watch,
} from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { createField } from '../core/field';
import { encodeExr } from '../formats/exr/encode';
import { decodeNpy, encodeNpy } from '../formats/npy';
import { encodeNpz } from '../formats/npz';
import { BUILT_CLI, cliFolder, expectRefusal } from '../testing/cli';
import { writeOutputs } from './outputs';

const { folder, texelscope, written } = cliFolder();

const picture = written('in.npy', encodeNpy(createField('f32', [300, 300])));
const RUN = ['run', 'motion', '--cpu', '--out'];
const OLDER = { 'thinMask.npy': 'older', 'motion.npy': 'older' };

function withOlder(out: string): string {
  mkdirSync(join(folder, out));
  for (const [name, text] of Object.entries(OLDER)) written(join(out, name), text);
  return out;
}

function contentOf(out: string) {
  const entries = readdirSync(join(folder, out), { withFileTypes: true }).filter((entry) => entry.isFile());
  return Object.fromEntries(
    entries.map(({ name }) => [name, readFileSync(join(folder, out, name), 'latin1').slice(0, 6)]),
  );
}

// The limit on a file's size makes a write fail part of the way through, as a full disk does.

it('keeps every older output when there is room for the first new ones only', () => {
  const outcome = texelscope([...RUN, withOlder('full')], { before: 'ulimit -f 1000;' });
  expectRefusal(outcome, 'source.npy: file too large');
  expect(outcome.stdout).toBe('');
  expect(contentOf('full')).toEqual(OLDER);
});

it('keeps the older file when there is no room for a converted one', () => {
  const args = ['convert', picture, join(withOlder('converted'), 'motion.npy')];
  expectRefusal(texelscope(args, { before: 'ulimit -f 100;' }), 'motion.npy: file too large');
  expect(contentOf('converted')).toEqual(OLDER);
});

it('writes nothing when a folder has the name of a later output', () => {
  mkdirSync(join(folder, withOlder('blocked'), 'source.npy'));
  expectRefusal(texelscope([...RUN, 'blocked']), 'source.npy: it is there already, and is not a file');
  expect(contentOf('blocked')).toEqual(OLDER);
});

it('names a folder that cannot be made', () => {
  expectRefusal(texelscope(['convert', picture, `${picture}/a/out.npy`]), 'A folder cannot be made');
});

// Nobody can write there, not even root.
it.runIf(process.platform === 'linux')('names an output in a folder that cannot be written', () => {
  expectRefusal(texelscope(['convert', picture, '/proc/self/out.npy']), '/proc/self/out.npy: ');
});

it('puts older outputs back when a later one cannot take its place', async () => {
  const at = (name: string) => join(folder, 'moved', name);
  withOlder('moved');
  const content = () => Uint8Array.of(1);
  const blocking = () => (mkdirSync(at('last.npy')), content());
  const outputs = ['thinMask.npy', 'new.npy'].map((name) => ({ path: at(name), content }));
  await expect(writeOutputs([...outputs, { path: at('last.npy'), content: blocking }])).rejects.toThrow(
    'last.npy',
  );
  expect(contentOf('moved')).toEqual(OLDER);
});

it.each(['SIGINT', 'SIGTERM'] as const)('leaves no part of a file after %s', async (signal) => {
  const out = withOlder(signal);
  written('large.npy', encodeNpy(createField('f32', [4096, 4096])));
  const child = spawn(process.execPath, [BUILT_CLI, 'convert', 'large.npy', join(out, 'motion.npy')], {
    cwd: folder,
  });
  const watcher = watch(join(folder, out)).once('change', () => child.kill(signal));
  await once(child, 'exit');
  watcher.close();
  expect(Object.keys(contentOf(out)).sort()).toEqual(Object.keys(OLDER).sort());
  // On a busy machine the signal may come too late to stop it.
  const result = readFileSync(join(folder, out, 'motion.npy'));
  if (result.length < 99) expect([child.signalCode, String(result)]).toEqual([signal, 'older']);
  else expect(decodeNpy(result).shape).toEqual([4096, 4096, 1]);
  rmSync(join(folder, 'large.npy'));
});

it('replaces older outputs, keeps a private one private, and does not write through a link', () => {
  chmodSync(join(folder, withOlder('again'), 'motion.npy'), 0o600);
  symlinkSync(join(folder, written('elsewhere', 'mine')), join(folder, 'again/axes.npy'));
  expect(texelscope([...RUN, 'again']).status).toBe(0);
  expect(Object.values(contentOf('again'))).toEqual(Array(4).fill('\x93NUMPY'));
  expect(statSync(join(folder, 'again/motion.npy')).mode & 0o777).toBe(0o600);
  expect(readFileSync(join(folder, 'elsewhere'), 'utf8')).toBe('mine');
});

const NAME = '../\x1b[2J\x9b31m\u202e\rup';
const isPlain = (text: string) => !/[^\P{Cc}\n]|\u202e/u.test(text);

it("prints a channel's name as text, in JSON that still holds it", () => {
  const exr = written('named.exr', encodeExr([{ name: NAME, field: createField('f32', [1, 1], [7]) }]));
  const { stdout, stderr } = texelscope(['convert', exr, 'named.png']);
  expect(JSON.parse(stdout)).toEqual([NAME]);
  expect(stderr).toContain('channel ../\\u001b[2J');
  expect(isPlain(stdout + stderr)).toBe(true);
});

it('prints the names of members and cases as text, and a long one in part', () => {
  const npz = written('named.npz', encodeNpz({ [NAME + 'x'.repeat(9000)]: createField('u8', [1, 1]) }));
  const refused = texelscope(['convert', npz, 'member.npy', '--import', '{"part":"other"}']);
  expectRefusal(refused, 'only ../\\u001b[2J');
  expect(refused.stderr.length).toBeLessThan(2100);
  const cases = written('named.json', JSON.stringify([{ name: NAME, lab: 'detile', error: NAME }]));
  const { stdout } = texelscope(['check', cases, '--cpu']);
  expect(stdout).toContain('0 passed, 1 failed');
  expect(isPlain(refused.stderr + stdout)).toBe(true);
});

it("prints the name of a link's unused parameter as text", () => {
  const { stdout, stderr } = texelscope(['link', `#/scratch?v=1&${encodeURIComponent(NAME)}=1`]);
  expect(stderr).toContain('../\\u001b[2J');
  expect(isPlain(stdout + stderr)).toBe(true);
});

it('refuses an output whose name is a path', () => {
  const source = written(
    'escape.wgsl',
    '//! output ../up: u32[1]\n//! pass main: 1\n@compute @workgroup_size(1) fn main() {}',
  );
  expectRefusal(texelscope(['run', 'scratch', '--source', source, '--out', 'inside']), 'output NAME');
  expect(readdirSync(folder)).not.toContain('up.npy');
});
