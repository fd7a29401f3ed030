import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { readFileSync, symlinkSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterEach, describe, expect, it } from 'vitest';
import { decodeLink } from '../core/link';
import type { Served } from '../core/served';
import { fileRefsOf } from '../core/share';
import { decodeNpy } from '../formats/npy';
import { BUILT_CLI, cliFolder, expectRefusal } from '../testing/cli';
import { bound, entry } from '../testing/ownShader';
import { tempFolder } from '../testing/tempFolder';

const { folder, texelscope, written } = cliFolder();
const elsewhere = tempFolder();
const PATIENCE = { timeout: 60_000, interval: 50 };

const shader = (module: string) =>
  `import package::${module}::STEP;\n` +
  bound('var<storage> src: array<u32>', 'var<storage, read_write> dst: array<u32>') +
  entry('dst[id.x] = src[id.x] + STEP;');
const words = (...values: number[]) => new Uint8Array(Uint32Array.from(values).buffer);

let running: ChildProcessWithoutNullStreams | undefined;
afterEach(() => void running?.kill());

/** Starts the command, and gives all that it has printed so far. */
function start(...args: string[]): () => string {
  let printed = '';
  running = spawn(process.execPath, [BUILT_CLI, ...args], { cwd: folder });
  for (const stream of [running.stdout, running.stderr]) stream.on('data', (text) => (printed += text));
  return () => printed;
}

it('runs again with --watch when an include appears, or it or an input is saved', async () => {
  written('add.wesl', shader('late'));
  const printed = start('run', 'add.wesl', '--in', `src=${written('a.bin', words(1, 2))}`, '--watch');
  const resultOfRun = async (count: number) => {
    await expect.poll(() => printed().split('Waiting for a save').length - 1, PATIENCE).toBe(count);
    return count > 1 && [...decodeNpy(readFileSync(join(folder, 'dst.npy'))).data];
  };
  await resultOfRun(1);
  expect(printed()).toMatch(/texelscope: add\.wesl/);
  written('late.wesl', 'const STEP = 10u;');
  expect(await resultOfRun(2)).toEqual([11, 12]);
  written('a.bin', words(5));
  expect(await resultOfRun(3)).toEqual([15]);
});

describe('texelscope SHADER', () => {
  it('gives out the shader, its includes and its inputs, only with the token', async () => {
    written('step.wesl', 'const STEP = ;');
    written('private.wesl', 'const SECRET = 1;');
    written('served.wesl', shader('step'));
    const printed = start('served.wesl', '--in', `src=${written('b.bin', words(7))}`, '--port', '0');
    await expect.poll(printed, PATIENCE).toContain('follow=');
    const [, site, token] = /(http\S+)\?follow=(\S+)/.exec(printed())!;
    const get = (path: string, key = token) => fetch(`${site}follow/${key}/${path}`);
    const state = async () => {
      const { fragment, ...rest } = (await (await get('state')).json()) as Served;
      return { ...rest, ...decodeLink(fragment).document };
    };

    // Code with a fault is served too, and its inputs follow once it is mended.
    expect((await state()).a.edits).toEqual({ 'served.wesl': shader('step'), 'step.wesl': 'const STEP = ;' });
    written('step.wesl', 'const STEP = 1u;');
    await expect.poll(async () => fileRefsOf(await state()).length, PATIENCE).toBe(1);
    const served = await state();
    const path = `file/${fileRefsOf(served)[0].hash}`;
    const input = await get(path);
    expect(new Uint8Array(await input.arrayBuffer())).toEqual(words(7));
    expect(input.headers.get('Cache-Control')).toBe('no-store');
    expect((await get(`state?since=${served.version}`)).status).toBe(204);

    const wrong = 'A'.repeat(token.length);
    const refused = [get('state', wrong), get(path, wrong), get('state', ''), get('file/private.wesl')];
    for (const response of [...refused, get('private.wesl'), fetch(`${site}served.wesl`)])
      expect((await response).status).toBe(404);

    const outside = join(elsewhere, 'key.wesl');
    writeFileSync(outside, 'const STEP = 99u;');
    symlinkSync(outside, join(folder, 'linked.wesl'));
    written('served.wesl', shader('linked'));
    await expect.poll(async () => (await state()).fault, PATIENCE).toContain("outside the shader's folder");
    expect(JSON.stringify(await state())).not.toContain('99u');
  });

  it.each([
    [['blur'], 'There is no command "blur"'],
    [['rnu', 'add.wesl', '--in', 'src=a.bin'], 'There is no command "rnu"'],
    [['absent.wgsl'], 'absent.wgsl: no such file'],
    [['plain.wgsl', 'run'], 'A command comes before its shader'],
    [['plain.wgsl', '--in', 'nothing=plain.wgsl'], 'no variable "nothing"'],
    [['--entry', 'main'], "'--entry' without a command"],
  ])('refuses %j', (args, cause) => {
    written('plain.wgsl', entry(''));
    expectRefusal(texelscope(args), cause);
  });
});
