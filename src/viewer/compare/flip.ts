import { create } from 'zustand';

/** While this is held, each side's pictures stand in the other's place. */
export const useFlip = create<{ held: boolean }>(() => ({ held: false }));

export function holdFlip(held: boolean): void {
  useFlip.setState({ held });
}

/** Flips while F is down, except in a place where it is typed. Gives the way to stop listening. */
export function listenForFlip(): () => void {
  const listening = new AbortController();
  const options = { signal: listening.signal };
  const isFlip = ({ key }: KeyboardEvent) => key.toLowerCase() === 'f';
  addEventListener(
    'keydown',
    (event) => {
      const typing = (event.target as Element).closest(
        '.code, textarea, input:not([type=range], [type=checkbox])',
      );
      if (!isFlip(event) || typing || event.ctrlKey || event.metaKey || event.altKey) return;
      // A focused menu would otherwise jump to an entry that starts with F.
      event.preventDefault();
      holdFlip(true);
    },
    options,
  );
  addEventListener('keyup', (event) => isFlip(event) && holdFlip(false), options);
  addEventListener('blur', () => holdFlip(false), options);
  return () => {
    listening.abort();
    holdFlip(false);
  };
}
