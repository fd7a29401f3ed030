import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { existsSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { pathToFileURL } from 'node:url';
import { expect, test } from '@playwright/test';
import { build } from 'vite';

// A stranger's view of the package: each test installs it in an empty folder.

test.describe.configure({ timeout: 600_000 });

let scratch: string;
let tarball: string;

function attempt(cwd: string, command: string, env = {}) {
  return spawnSync(command, {
    cwd,
    shell: true,
    encoding: 'utf8',
    env: { ...process.env, FORCE_COLOR: '0', ...env },
  });
}

function run(cwd: string, command: string, env = {}): string {
  const { status, stdout, stderr } = attempt(cwd, command, env);
  expect(status, `${command}\n${stdout}${stderr}`).toBe(0);
  return stdout;
}

function install(what: string): string {
  const folder = mkdtempSync(join(scratch, 'project-'));
  run(folder, `npm install --prefer-offline --no-audit --no-fund ${what}`);
  return folder;
}

/** Starts the installed command, and fetches the page, its script and a sample. */
async function expectToServe(cwd: string): Promise<void> {
  const server = spawn(join(cwd, 'node_modules/.bin/texelscope'), ['--port', '0'], { cwd });
  try {
    const [site] = /http\S+/.exec(String(await once(server.stdout, 'data')))!;
    const [, script] = /<script.* src="(.*?)"/.exec(await (await fetch(site)).text())!;
    for (const file of [script, 'sw.js', 'samples/motion-road.npz', 'NOTICES.txt'])
      expect((await fetch(site + file)).status, file).toBe(200);
  } finally {
    server.kill();
  }
}

function expectToRun(cwd: string, flags = ''): void {
  expect(run(cwd, `npx --no -- texelscope run motion ${flags}`)).toContain('motion.npy  f16 [360, 640, 2]');
  expect(existsSync(join(cwd, 'motion.npy'))).toBe(true);
}

test.beforeAll(() => {
  scratch = mkdtempSync(join(tmpdir(), 'texelscope-'));
  // The suite has just built it. The install from git is the one that builds afresh.
  const name = run('.', `npm pack --silent --ignore-scripts --pack-destination "${scratch}"`);
  tarball = `"${join(scratch, name.trim().split('\n').at(-1)!)}"`;
});
test.afterAll(() => rmSync(scratch, { recursive: true }));

test('the tarball serves, runs, and is a typed library as docs/library.md shows it', async () => {
  const folder = install(tarball);
  await expectToServe(folder);
  expectToRun(folder);

  const [, example] = /```ts\n(.*?)```/s.exec(readFileSync('docs/library.md', 'utf8'))!;
  const misuse = `// @ts-expect-error: the types are real ones\nexport const misuse = () => createJob({ lab: 'vision', inputs: { image: { dtype: 'u64', shape: [], data } } });`;
  writeFileSync(join(folder, 'example.mts'), example + misuse);
  run(folder, `"${resolve('node_modules/.bin/tsc')}" --strict --module nodenext --target es2022 example.mts`);
  const printed = run(folder, 'node example.mjs');
  expect(printed).toBe('7 { matches: true, differences: [] }\n');
});

test('without Dawn it serves and runs references, in Node and bundled for a browser, and says what to install', async ({
  page,
}) => {
  const folder = install(`--omit=optional ${tarball}`);
  await expectToServe(folder);
  expectToRun(folder, '--cpu');
  const { status, stderr } = attempt(folder, 'npx --no -- texelscope run motion');
  expect([status, stderr]).toEqual([2, expect.stringMatching(/^texelscope: .*"npm install webgpu".*\n$/)]);

  writeFileSync(
    join(folder, 'main.js'),
    `import { createJob, Engine } from 'texelscope';
    import half from 'texelscope/wgsl/lib/half.wgsl?raw';
    window.outcome = (async () => {
      const image = { dtype: 'u8', shape: [2, 2], data: Uint8Array.of(1, 2, 3, 4) };
      const job = await createJob({ lab: 'vision', params: { op: 'median3' }, inputs: { image } });
      const engine = new Engine(await (await navigator.gpu.requestAdapter()).requestDevice());
      return [job.check(await engine.run(job)).matches, half.includes('fn ')];
    })();`,
  );
  const lib = { entry: 'main.js', name: 'main', fileName: 'main', formats: ['iife' as const] };
  await build({ root: folder, configFile: false, logLevel: 'error', build: { lib, minify: false } });
  await page.route('**/theirs.html', (route) =>
    route.fulfill({ contentType: 'text/html', body: '<meta charset="utf-8">' }),
  );
  await page.goto('/theirs.html');
  await page.addScriptTag({ path: join(folder, 'dist/main.iife.js') });
  expect(await page.evaluate('outcome')).toEqual([true, true]);

  const noticesOf = (part: string) =>
    readFileSync(join(folder, 'node_modules/texelscope/dist', part, 'NOTICES.txt'), 'utf8');
  // A font, a package that only workers bundle, and what is inside a WebAssembly file.
  for (const name of [
    'SIL Open Font License',
    'ktx-parse',
    'draco3dgltf',
    'Independent JPEG Group',
    'Lav Varshney',
    'monaco-editor',
  ])
    expect(noticesOf('site')).toContain(name);
  expect(noticesOf('cli')).toContain('commander');
  expect(noticesOf('library')).toContain('valibot');
});

test('a git URL builds, serves and runs', async () => {
  // The files as they are now, committed or not.
  const repository = join(scratch, 'texelscope.git');
  const git = `git --git-dir="${repository}" --work-tree=. -c user.name=test -c user.email=test@example.com -c commit.gpgsign=false`;
  run('.', `git init -q --bare "${repository}" && ${git} add -A && ${git} commit -q --no-verify -m test`);
  const folder = install(`"git+${pathToFileURL(repository).href}"`);
  await expectToServe(folder);
  expectToRun(folder);
});
