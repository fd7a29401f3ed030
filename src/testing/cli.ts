import { spawnSync } from 'node:child_process';
import { writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect } from 'vitest';
import { tempFolder } from './tempFolder';

/** The program as `npm run build` leaves it. */
export const BUILT_CLI = resolve('dist/cli/main.js');

export interface Outcome {
  status: number | null;
  stdout: string;
  stderr: string;
}

export interface CliFolder {
  folder: string;
  /** `before` is shell code, such as a `ulimit`. */
  texelscope: (args: string[], options?: { env?: NodeJS.ProcessEnv; before?: string }) => Outcome;
  /** Gives the name back. */
  written: (name: string, content: string | Uint8Array) => string;
}

/** An empty folder to run the built program in, which goes when the file's tests are done. */
export function cliFolder(): CliFolder {
  const folder = tempFolder();
  return {
    folder,
    texelscope: (args, { env, before = '' } = {}) =>
      spawnSync('sh', ['-c', `${before} exec "$@"`, 'sh', process.execPath, BUILT_CLI, ...args], {
        cwd: folder,
        env,
        encoding: 'utf8',
      }),
    written(name, content) {
      writeFileSync(join(folder, name), content);
      return name;
    },
  };
}

/** Exit status 2, and a last line that names the cause, with no stack trace. */
export function expectRefusal({ status, stderr }: Outcome, cause: string): void {
  const lastLine = stderr.trimEnd().split('\n').at(-1);
  expect(lastLine).toMatch(/^texelscope: /);
  expect(lastLine).toContain(cause);
  expect(stderr).not.toMatch(/\.js:\d/);
  expect(status).toBe(2);
}
