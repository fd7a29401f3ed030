import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { dirname, join, resolve } from 'node:path';
import { describe, expect, it } from 'vitest';
import { scripts } from '../../package.json';
import { BUILT_CLI } from '../testing/cli';
import { tempFolder } from '../testing/tempFolder';

const pages = ['README.md', 'CONTRIBUTING.md', 'examples/README.md'].concat(
  readdirSync('docs')
    .filter((name) => name.endsWith('.md'))
    .map((name) => join('docs', name)),
);

const textOf = (page: string) => readFileSync(page, 'utf8');

/** A command starts at the left margin, and goes on over indented lines and the `done` of its loop. */
function commandsOf(page: string): string[] {
  return [...textOf(page).matchAll(/^```sh\n(.*?)^```/gms)].flatMap(([, block]) =>
    block.trim().split(/\n+(?!\s|done)/),
  );
}

/** A command that does not end soon is stopped after this long. It passes unless it was refused by then. */
const START_MS = 4000;

describe.each(pages.filter((page) => commandsOf(page).length > 0))('the commands of %s', (page) => {
  const folder = tempFolder();
  for (const name of ['examples', 'src', 'vectors']) symlinkSync(resolve(name), join(folder, name));
  const commands = commandsOf(page);
  const variables = commands.filter((command) => /^\w+=/.test(command));

  // The install tests and CI run npm itself.
  for (const command of commands.filter((each) => each.startsWith('npm ')))
    it(command, () => {
      const [, verb, script] = command.split(/\s+/);
      expect([...Object.keys(scripts), 'ci', 'install', 'pack']).toContain(verb === 'run' ? script : verb);
    });

  for (const command of commands.filter((each) => !each.startsWith('npm ') && !variables.includes(each)))
    it(command, () => {
      const endless = /#.*(until Ctrl\+C|minutes)/.test(command);
      const npx = `npx() { shift; ${endless ? 'exec' : ''} "$NODE" "$CLI" "$@"; }`;
      const { status, stdout, stderr, error } = spawnSync(
        'sh',
        ['-ec', [npx, ...variables, command].join('\n')],
        {
          cwd: folder,
          env: { ...process.env, NODE: process.execPath, CLI: BUILT_CLI },
          encoding: 'utf8',
          maxBuffer: Infinity,
          timeout: endless ? START_MS : undefined,
        },
      );
      expect(command).not.toMatch(/(?<!npx )texelscope /);
      const stopped = error !== undefined && 'code' in error && error.code === 'ETIMEDOUT';
      expect(stopped ? 0 : status, stdout + stderr).toBe(/#.*exits with 1/.test(command) ? 1 : 0);
    });
});

/** As GitHub makes them. */
function anchorsOf(page: string): string[] {
  return [...textOf(page).matchAll(/^#+ (.*)/gm)].map(([, title]) =>
    title
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

it.each([...pages, 'CHANGELOG.md'])('every link in %s leads somewhere', (page) => {
  const broken = [...textOf(page).matchAll(/\]\((?!https?:)([^)#\s]*)#?([^)\s]*)\)/g)].filter(
    ([, path, anchor]) => {
      const target = path ? join(dirname(page), path) : page;
      return !existsSync(target) || (anchor !== '' && !anchorsOf(target).includes(anchor));
    },
  );
  expect(broken.map(([link]) => link)).toEqual([]);
});
