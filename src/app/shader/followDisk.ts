import type { Side } from '../../core/document';
import { decodeLink } from '../../core/link';
import { alike } from '../../core/memo';
import { FOLLOW_PATH, type Served } from '../../core/served';
import { fileRefsOf } from '../../core/share';
import { pause } from '../../core/steps';
import { tryStorage } from '../../viewer/storage';
import { changeSide } from '../actions';
import { heldFile, holdFile } from '../files/fileStore';
import { dismissNotice, notify } from '../notices';
import { currentDocument, setDocument } from '../store';
import { forgetToken, useFollowing } from './following';
import { mergeSave, replacesPageEdits } from './mergeSave';

// The page's part of `texelscope SHADER`.

const POLL_MS = 200;
/** Has the last save that was laid over the document, so that a reload can tell what has changed since. */
const APPLIED_KEY = 'texelscope.followedSave';

const sideOf = (fragment: string): Side => decodeLink(fragment).document.a;

/** Gives nothing while the server still has the version `since`. Throws once the server is gone. */
async function fetchSave(token: string, since?: number): Promise<Served | undefined> {
  const get = (path: string) =>
    fetch(`${FOLLOW_PATH}/${encodeURIComponent(token)}/${path}`, { cache: 'no-store' });
  const response = await get(`state?since=${since}`);
  if (response.status === 204) return undefined;
  if (!response.ok) throw new Error(`the server answered ${response.status}`);
  const served = (await response.json()) as Served;
  for (const { hash } of fileRefsOf({ a: sideOf(served.fragment) })) {
    if (heldFile(hash)) continue;
    const file = await get(`file/${hash}`);
    // The input was saved again meanwhile.
    if (!file.ok) return pause(POLL_MS).then(() => fetchSave(token));
    await holdFile({ hash, blob: await file.blob() });
  }
  return served;
}

/** One undo step. It is announced only if it takes the place of something that the user typed in the page. */
function apply(before: Side, after: Side, version: number): void {
  const document = currentDocument();
  const a = mergeSave(document.a, before, after);
  if (alike(a, document.a)) return;
  if (replacesPageEdits(document.a, before, after)) setDocument({ ...document, a });
  else changeSide(() => a, `save ${version}`);
}

async function follow(token: string, first: Served, applied: string): Promise<void> {
  let latest = first;
  const { main } = sideOf(first.fragment).shader!;
  useFollowing.setState({ main, status: 'Follows the file on disk' });
  if (first.fault) notify(first.fault, 'error');
  for (;;) {
    // While another lab or shader is open, a save waits for the user to come back.
    if (latest.fragment !== applied && currentDocument().a.shader?.main === main) {
      apply(sideOf(applied), sideOf(latest.fragment), latest.version);
      applied = remember(latest.fragment);
    }
    await pause(POLL_MS);
    const next = await fetchSave(token, latest.version);
    if (next?.fault) notify(next.fault, 'error');
    else if (next && latest.fault) dismissNotice();
    latest = next ?? latest;
  }
}

function remember(fragment: string): string {
  tryStorage('sessionStorage', (storage) => storage.setItem(APPLIED_KEY, fragment));
  return fragment;
}

/** A reload makes the request under way fail too, and the next page still needs the token. */
let isLeaving = false;
addEventListener('beforeunload', () => void (isLeaving = true));

function stop(): void {
  if (!isLeaving) forgetToken();
  useFollowing.setState({ status: 'No longer follows the file' });
  notify(
    'The page no longer follows the shader on disk, since that command has ended. Run it again, and open the address that it prints.',
    'error',
  );
}

/**
 * Fetches the shader and its inputs. On a first visit it puts them in the address, so call it before that is read.
 * Call the result once the document is open, to follow every save.
 */
export async function arrive({ token, isNew }: { token: string; isNew: boolean }): Promise<() => void> {
  const first = await fetchSave(token).catch(() => undefined);
  if (!first) return stop;
  if (isNew) history.replaceState(null, '', remember(first.fragment));
  const applied = tryStorage('sessionStorage', (storage) => storage.getItem(APPLIED_KEY)) ?? first.fragment;
  return () => void follow(token, first, applied).catch(stop);
}
