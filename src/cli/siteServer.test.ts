import { once } from 'node:events';
import { mkdirSync, rmSync, symlinkSync, writeFileSync } from 'node:fs';
import { request, type IncomingMessage, type RequestOptions } from 'node:http';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { afterAll, expect, it } from 'vitest';
import { tempFolder } from '../testing/tempFolder';
import { POLICY } from './policy';
import { siteServer } from './siteServer';

const folder = tempFolder();
const site = join(folder, 'site');
mkdirSync(join(site, 'assets'), { recursive: true });
mkdirSync(join(folder, 'site-next-door'));
writeFileSync(join(site, 'index.html'), 'the page');
writeFileSync(join(site, 'assets/a b.js'), 'a script');
writeFileSync(join(folder, 'private.txt'), 'private');
writeFileSync(join(folder, 'site-next-door/private.txt'), 'private');
symlinkSync(join(folder, 'private.txt'), join(site, 'linked.txt'));
symlinkSync(folder, join(site, 'linked'));

const server = siteServer(site).listen(0, '127.0.0.1');
await once(server, 'listening');
afterAll(() => void server.close());

/** Sends the path as it is written; `fetch` would tidy it first. */
async function get(path: string, options: RequestOptions = {}) {
  const { port } = server.address() as AddressInfo;
  const sent = request({ host: '127.0.0.1', port, path, ...options }).end();
  const [response] = (await once(sent, 'response')) as [IncomingMessage];
  return { status: response.statusCode, headers: response.headers, body: await text(response) };
}

it('sends the policy with every file, so that it binds workers too', async () => {
  expect(await get('/?from=a/link')).toMatchObject({
    body: 'the page',
    headers: { 'content-security-policy': POLICY, 'content-type': 'text/html' },
  });
  expect(await get('/assets/a%20b.js')).toMatchObject({
    body: 'a script',
    headers: { 'content-security-policy': POLICY, 'content-type': 'text/javascript' },
  });
});

it.each([
  '/../private.txt',
  '/%2e%2e/private.txt',
  '/assets/..%2f..%2fprivate.txt',
  '/%252e%252e/private.txt',
  '/..\\private.txt',
  '/..%5cprivate.txt',
  '/../site-next-door/private.txt',
  '/linked.txt',
  '/linked/private.txt',
  `/${join(folder, 'private.txt')}`,
  '/index.html%00',
  '/%',
  '/assets',
  '/assets/',
])('has nothing at %s', async (path) => {
  expect(await get(path)).toMatchObject({ status: 404, body: 'There is no such file' });
});

it('answers only to the names of this computer, and only with files', async () => {
  const statusFor = async (host: string) => (await get('/', { headers: { host } })).status;
  for (const host of ['localhost:8080', '127.0.0.1', 'lab.localhost'])
    expect(await statusFor(host)).toBe(200);
  for (const host of ['other.example', '127.0.0.1.example:80', 'localhost.example', 'notlocalhost'])
    expect(await statusFor(host)).toBe(403);
  expect((await get('/', { method: 'PUT' })).status).toBe(405);
});

it('follows a new build without a restart', async () => {
  writeFileSync(join(site, 'new.js'), 'new');
  expect((await get('/new.js')).body).toBe('new');
  rmSync(join(site, 'new.js'));
  expect((await get('/new.js')).status).toBe(404);
});
