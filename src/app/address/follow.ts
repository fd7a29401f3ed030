import { InputError, messageOf } from '../../core/errors';
import { describeUnused } from '../../core/resolve';
import { fileRefsOf } from '../../core/share';
import { labTitles } from '../../labs';
import { openLab } from '../actions';
import { currentLab } from '../labs';
import { dismissNotice, notify } from '../notices';
import { currentDocument, documentIn, useDocument, type DocumentState } from '../store';
import { AddressBar, type Entry } from './addressBar';
import { linkToSend, readLink, wholeLink } from './links';
import { restoreOpenDocuments, storeOpenDocuments } from './reload';

// Keeps the address and the document the same, so that reload, back and forward just work.

const bar = new AddressBar(history, (error) =>
  notify(`The address no longer holds your work. ${messageOf(error)}.`, 'error'),
);
let opening: object | undefined;

function entryOf(state: DocumentState): Entry {
  return {
    whole: () => wholeLink(documentIn(state), state.labs),
    address: async () => (await linkToSend(documentIn(state), state.labs)).fragment,
  };
}

/** A change of any of these is a new entry in the browser's history. */
function milestone({ work, generation }: DocumentState): string {
  return JSON.stringify([generation, work.preset, work.a.sample, fileRefsOf(work).map(({ hash }) => hash)]);
}

/** Opens the link of the entry that the browser has gone to. If it does not open, the cause is shown and the work stays. */
async function openEntry(link: string): Promise<void> {
  const request = (opening = {});
  const [firstLab] = Object.keys(labTitles);
  try {
    const document = await readLink(/^#?\/?$/.test(link) ? `#/${firstLab}` : link);
    if (opening !== request) return;
    dismissNotice();
    await openLab(document.lab, link.includes('?') ? document : undefined);
    if (opening !== request) return;
    bar.write(entryOf(useDocument.getState()));
    const unused = describeUnused(currentLab(), currentDocument());
    if (unused) notify(unused, 'error');
  } catch (error) {
    const isBad = error instanceof InputError;
    notify(isBad ? error.message : `The link could not be opened. ${messageOf(error)}`, 'error');
    if (useDocument.getState().work.lab === '') await openLab(firstLab);
    else if (isBad && opening === request) bar.write(entryOf(useDocument.getState()));
  } finally {
    if (opening === request) opening = undefined;
  }
}

/** Gets ready for a reload, and says whether the work would come back from it. */
function secureWork(): boolean {
  bar.flush();
  storeOpenDocuments(bar.holdsWork ? history.state : undefined);
  return !bar.behind;
}

export async function followAddress(): Promise<void> {
  const reloaded = await restoreOpenDocuments();
  await openEntry(bar.arrive(reloaded ?? history.state, location.hash));
  storeOpenDocuments();

  addEventListener('popstate', ({ state }) => void openEntry(bar.arrive(state, location.hash)));
  addEventListener('pagehide', secureWork);
  addEventListener('beforeunload', (event) => secureWork() || event.preventDefault());
  useDocument.subscribe((state, before) => {
    if (state.work.lab !== before.work.lab) storeOpenDocuments();
    if (!opening) bar.follow(entryOf(state), milestone(state) !== milestone(before));
  });
}
