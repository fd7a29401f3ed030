import { keyOf } from './keyNames';
import { listCommands } from './registry';

/** Text with an undo of its own. */
const EDITING = '.code, textarea, [data-typing], dialog';
const TYPING = `${EDITING}, input:not([type=range], [type=checkbox])`;

/** Runs commands by their keys until `signal` ends it. */
export function listenForCommands(signal: AbortSignal): void {
  /** Letters pick an entry of a menu that was reached by keyboard. One that was clicked only happens to have the focus. */
  let clicked: EventTarget | null = null;
  const held = new Map<string, () => void>();

  function isTyping(target: Element, key: string): boolean {
    if (key.startsWith('Mod+')) return target.closest(EDITING) !== null;
    if (target.matches('select') && target !== clicked && /^(Shift\+)?\w$/.test(key)) return true;
    return target.closest(TYPING) !== null;
  }

  function press(event: KeyboardEvent, anywhere: boolean): void {
    // Autofill sends a keydown that has no key.
    if (!event.key || event.defaultPrevented || event.isComposing) return;
    const key = keyOf(event);
    if (key === 'Tab') clicked = null;
    if (!anywhere && isTyping(event.target as Element, key)) return;
    const command = listCommands().find(
      (each) => each.keys?.includes(key) && !each.disabled && Boolean(each.anywhere) === anywhere,
    );
    if (!command) return;
    event.preventDefault();
    event.stopPropagation();
    // A held letter would switch its command on and off. Signs, undo and the debugger's function keys step on.
    if (event.repeat && /^(Shift\+)?(?!F1[01])\w+$/.test(key)) return;
    if (command.release) held.set(event.code, command.release);
    command.run();
  }

  function release(code: string): void {
    held.get(code)?.();
    held.delete(code);
  }

  // The focused part has the first say on a key, unless its command works anywhere.
  addEventListener('keydown', (event) => press(event, true), { signal, capture: true });
  addEventListener('keydown', (event) => press(event, false), { signal });
  addEventListener('keyup', ({ code }) => release(code), { signal });
  addEventListener('blur', () => held.forEach((_, code) => release(code)), { signal });
  addEventListener('pointerdown', ({ target }) => (clicked = target), { signal, capture: true });
}
