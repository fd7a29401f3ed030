import { readFile, realpath } from 'node:fs/promises';
import { createServer, type IncomingMessage, type Server } from 'node:http';
import { join, sep } from 'node:path';
import { lookup } from 'mrmime';
import { FOLLOW_PATH } from '../core/served';
import { POLICY } from './policy';

/** Any other name may be a stranger's, pointed at 127.0.0.1 so that their page counts as this origin. */
const OWN_HOST = /^(127\.0\.0\.1|\[::1\]|([\w-]+\.)*localhost)(:\d+)?$/i;

export interface Answer {
  status: number;
  body: string | Uint8Array;
  type?: string;
}

const NO_FILE: Answer = { status: 404, body: 'There is no such file' };
const FOLLOW = `/${FOLLOW_PATH}/`;

/** Answers for the user's own shader, by what follows `/follow/` in the address. */
type Follow = (url: string) => Answer | undefined;

/** Serves the files in `folder` as they are at each request, so a new build needs no restart. */
export function siteServer(folder: string, follow?: Follow): Server {
  return createServer(async (request, response) => {
    const { status, body, type = 'text/plain; charset=utf-8' } = await answer(folder, request, follow);
    response.writeHead(status, {
      'Content-Type': type,
      'Content-Security-Policy': POLICY,
      'X-Content-Type-Options': 'nosniff',
      ...(request.url?.startsWith(FOLLOW)
        ? { 'Cache-Control': 'no-store', 'Cross-Origin-Resource-Policy': 'same-origin' }
        : { 'Cache-Control': 'no-cache' }),
      Allow: 'GET, HEAD',
    });
    response.end(body);
  });
}

async function answer(
  folder: string,
  { headers, method, url = '/' }: IncomingMessage,
  follow?: Follow,
): Promise<Answer> {
  if (!OWN_HOST.test(headers.host ?? ''))
    return { status: 403, body: 'Open Texelscope as 127.0.0.1 or localhost' };
  if (method !== 'GET' && method !== 'HEAD') return { status: 405, body: 'This server only gives out files' };
  if (url.startsWith(FOLLOW)) return follow?.(url.slice(FOLLOW.length)) ?? NO_FILE;
  return readInside(folder, url).catch(() => NO_FILE);
}

async function readInside(folder: string, url: string): Promise<Answer> {
  const name = decodeURIComponent(url.split('?')[0]).replace(/\/$/, '/index.html');
  // Judged after every dot, separator and link is resolved, as the system itself resolves them.
  const [root, path] = await Promise.all([realpath(folder), realpath(join(folder, name))]);
  if (!path.startsWith(root + sep)) throw new Error(`${name} is outside the site`);
  return { status: 200, body: await readFile(path), type: lookup(path) ?? 'application/octet-stream' };
}
