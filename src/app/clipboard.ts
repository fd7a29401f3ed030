import { notify } from './notices';

/** Copies `text`, or shows it to be copied by hand if the browser refuses. `caveat` follows "Link copied, but". */
export async function copyText(subject: string, text: string, caveat?: string): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return (await import('./CopyByHand')).showToCopy(subject, text, caveat);
  }
  if (caveat) notify(`${subject} copied, but ${caveat}`, 'error');
  else notify(`${subject} copied`);
}
