import { listenForCommands } from '../../viewer/commands/keyboard';
import { notePointer } from '../store';

/** Listens for commands' keys, and for the start and end of each drag. Gives the way to stop. */
export function listenForKeys(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal, capture: true };
  addEventListener('pointerdown', () => notePointer(true), options);
  addEventListener('pointerup', () => notePointer(false), options);
  listenForCommands(listening.signal);
  return () => listening.abort();
}
