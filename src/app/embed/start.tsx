import type { ReactNode } from 'react';
import { messageOf } from '../../core/errors';
import { openLab } from '../actions';
import { readLink } from '../address/links';
import { requestGpu, startRunning } from '../run/start';
import { whyNoGpu } from '../run/withoutGpu';
import { currentDocument } from '../store';
import { choiceIn } from './choice';
import { Embed, OpenLink } from './Embed';

/** Unlike the page, a figure never writes its address: a frame shares its history with the article around it. */
export async function startEmbed(): Promise<ReactNode> {
  addEventListener('hashchange', () => location.reload());
  const fragment = location.hash;
  try {
    const [gpu] = await Promise.all([requestGpu().catch(() => undefined), open(fragment)]);
    if (!gpu) return <Excuse text={`This live figure needs WebGPU. ${whyNoGpu()}`} />;
    startRunning(gpu);
    return <Embed choice={choiceIn(fragment)} opened={currentDocument()} />;
  } catch (error) {
    return <Excuse text={`This figure could not be opened. ${messageOf(error)}`} />;
  }
}

async function open(fragment: string): Promise<void> {
  const document = await readLink(fragment);
  await openLab(document.lab, document);
}

function Excuse({ text }: { text: string }): ReactNode {
  return (
    <main className="embed">
      <p className="empty" role="alert">
        {text}
      </p>
      <footer>
        <OpenLink />
      </footer>
    </main>
  );
}
