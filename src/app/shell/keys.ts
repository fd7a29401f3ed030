import { notePointer, travel } from '../store';

/** Undo and redo from the keyboard, and the start and end of each drag. Gives the way to stop listening. */
export function listenForKeys(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  addEventListener('pointerdown', () => notePointer(true), options);
  addEventListener('pointerup', () => notePointer(false), options);
  addEventListener(
    'keydown',
    (event) => {
      const key = event.key.toLowerCase();
      // Text that is being typed has an undo of its own.
      const typing = (event.target as Element).closest('.code, textarea, [data-typing]');
      if (typing || !(event.ctrlKey || event.metaKey) || (key !== 'z' && key !== 'y')) return;
      event.preventDefault();
      travel(key === 'y' || event.shiftKey ? 'redo' : 'undo');
    },
    options,
  );
  return () => listening.abort();
}
