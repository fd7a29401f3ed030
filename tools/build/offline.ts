import { createHash } from 'node:crypto';
import { readdirSync, readFileSync, statSync, writeFileSync } from 'node:fs';
import { join, sep } from 'node:path';
import { transformWithOxc, type Plugin } from 'vite';
import { POLICY } from '../../src/cli/policy.js';

const SOURCE = 'src/offline/serviceWorker.ts';
const WORKER = 'sw.js';

/** Writes the service worker of a built site. It lists the files and holds their hash, so any change makes it new. */
export async function writeServiceWorker(site: string): Promise<void> {
  const files = readdirSync(site, { recursive: true, encoding: 'utf8' })
    .filter((file) => file !== WORKER && statSync(join(site, file)).isFile())
    .map((file) => file.replaceAll(sep, '/'))
    .sort();
  const hash = createHash('sha256');
  for (const file of files) hash.update(file).update(readFileSync(join(site, file)));
  const build = { version: hash.digest('hex').slice(0, 16), files, policy: POLICY };
  const { code } = await transformWithOxc(readFileSync(SOURCE, 'utf8'), SOURCE, { sourceType: 'script' });
  writeFileSync(join(site, WORKER), `const BUILD = ${JSON.stringify(build)};\n${code}`);
}

export const offline: Plugin = {
  name: 'offline',
  writeBundle: ({ dir }) => writeServiceWorker(dir!),
};
