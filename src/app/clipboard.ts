import { notify } from './notices';

/** Copies `text`, or shows it to be copied by hand if the browser refuses. `note` follows the news, and stays until it is dismissed if it is a `warning`. */
export async function copyText(subject: string, text: string, note?: string, warning = false): Promise<void> {
  try {
    await navigator.clipboard.writeText(text);
  } catch {
    return (await import('./CopyByHand')).showToCopy(subject, text, note);
  }
  notify(note ? `${subject} copied. ${note}` : `${subject} copied`, warning ? 'error' : 'done');
}
