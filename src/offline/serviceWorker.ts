// Keeps a copy of the site, so that it works offline.
//
// The page itself comes from the network whenever that answers, so a reload gives the newest version, or whatever else
// now lives at this address. Nothing ever reloads a tab, and an older version's files stay while any tab might need them.
//
// A new version copies its files at once, but takes over only when the last tab has closed. With skipWaiting(),
// Chromium can leave a request that meets the handover unanswered. Until then this version serves the new one's copy.

declare const self: ServiceWorkerGlobalScope;
/** Filled in by tools/build/offline.ts. */
declare const BUILD: { version: string; files: string[]; policy: string };

const SITE = self.registration.scope;
const PREFIX = `texelscope ${SITE} `;
const CACHE = PREFIX + BUILD.version;
const PAGE = 'index.html';
/** An asset has its hash in its name, and a sample never changes. */
const UNCHANGING = /^(assets|samples)\//;
/** The compilers of other languages are large, and are copied only when a page says that it has used them. */
const ON_DEMAND = /^assets\/(compiler-|translate\.worker)/;
/** A network that takes longer to answer counts as absent. */
const PATIENCE_MS = 3000;
/** Fewer than a browser's six connections to a host, so that the page's own requests never queue behind these. */
const DOWNLOADS_AT_ONCE = 3;

self.addEventListener('install', (event) => event.waitUntil(copySite()));
self.addEventListener('activate', (event) => event.waitUntil(self.clients.claim().then(dropOtherVersions)));

self.addEventListener('fetch', (event) => {
  const { request } = event;
  if (request.method !== 'GET' || !request.url.startsWith(SITE)) return;
  const file = request.url.slice(SITE.length).split(/[?#]/)[0] || PAGE;
  if (UNCHANGING.test(file)) event.respondWith(copyFirst(request, file));
  else if (BUILD.files.includes(file)) event.respondWith(networkFirst(request, file));
});

self.addEventListener('message', (event) => {
  const { keep = [] } = event.data as { keep?: string[] };
  const files = BUILD.files.filter((file) => keep.some((start) => file.startsWith(`assets/${start}`)));
  event.waitUntil(Promise.allSettled(files.map(keepOnDemand)));
});

async function keepOnDemand(file: string): Promise<void> {
  if (!(await findCopy(file, CACHE))) await (await caches.open(CACHE)).put(file, await download(file));
}

/** The page goes in last, so a copy that has it is whole. */
async function copySite(): Promise<void> {
  const cache = await caches.open(CACHE);
  const waiting = BUILD.files.filter((file) => file !== PAGE).values();
  const copy = async () => {
    for (const file of waiting) {
      const older = UNCHANGING.test(file) && (await findCopy(file));
      if (older || !ON_DEMAND.test(file) || (await hasOlderBuildOf(file)))
        await cache.put(file, older || (await download(file)));
    }
  };
  const [page] = await Promise.all([download(PAGE), ...Array.from({ length: DOWNLOADS_AT_ONCE }, copy)]);
  await cache.put(PAGE, page);
}

/** Whether an earlier version kept this file under another hash. */
async function hasOlderBuildOf(file: string): Promise<boolean> {
  const start = SITE + file.replace(/[\w-]{8}\.\w+$/, '');
  const kept = await Promise.all((await versions()).map(async (name) => (await caches.open(name)).keys()));
  return kept.flat().some(({ url }) => url.startsWith(start));
}

async function download(file: string): Promise<Response> {
  const response = await fetch(file, {
    cache: UNCHANGING.test(file) ? 'default' : 'reload',
    priority: 'low',
  });
  // Some hosts answer for a missing file with the page.
  const isPage = response.headers.get('Content-Type')?.startsWith('text/html');
  if (!response.ok || (isPage && !file.endsWith('.html'))) throw new Error(`The host does not have ${file}`);
  return response;
}

/** Looks in every version, unless one is named. Storage that fails counts as empty. */
function findCopy(file: string, cacheName?: string): Promise<Response | undefined> {
  return caches.match(file, { cacheName, ignoreVary: true }).catch(() => undefined);
}

/** The names of this site's copies, oldest first. */
async function versions(): Promise<string[]> {
  return (await caches.keys().catch(() => [])).filter((name) => name.startsWith(PREFIX));
}

async function newestCopy(file: string): Promise<Response | undefined> {
  return (await Promise.all((await versions()).map((name) => findCopy(file, name)))).findLast(Boolean);
}

/** Any version's copy will do, and a tab that was open before an update needs an older one. */
async function copyFirst(request: Request, file: string): Promise<Response> {
  const response = (await findCopy(file)) ?? (await fetch(request));
  return request.destination === 'worker' ? withPolicy(response) : response;
}

async function networkFirst(request: Request, file: string): Promise<Response> {
  const fresh = fetch(request);
  const answered = await new Promise<boolean>((resolve) => {
    fresh.then(
      ({ status }) => resolve(status < 500),
      () => resolve(false),
    );
    setTimeout(resolve, PATIENCE_MS, false);
  });
  const kept = !answered && (await newestCopy(file));
  return kept ? withPolicy(kept) : fresh;
}

/**
 * A worker obeys only the policy that its own script came with, and most static hosts send none.
 * A new response also sheds any redirect that it came by, which a page may not be loaded from.
 */
function withPolicy({ body, status, headers }: Response): Response {
  const response = new Response(body, { status, headers });
  response.headers.set('Content-Security-Policy', BUILD.policy);
  return response;
}

/** Spares them all if yet another version is on its way. */
async function dropOtherVersions(): Promise<void> {
  const others = (await versions()).filter((name) => name !== CACHE);
  const { installing, waiting } = self.registration;
  if (!installing && !waiting) await Promise.all(others.map((name) => caches.delete(name)));
}
