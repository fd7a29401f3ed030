type Press = Pick<KeyboardEvent, 'key' | 'code' | 'ctrlKey' | 'metaKey' | 'altKey' | 'shiftKey'>;

const SIGNS: Record<string, string | undefined> = {
  BracketLeft: '[',
  BracketRight: ']',
  Comma: ',',
  Period: '.',
};

const onMac = () => /Mac|iP/.test(navigator.platform);

/**
 * Names a press by the character that it types, wherever the layout puts that: "G", "Shift+G", "?", "Mod+K".
 * Mod is ⌘ on a Mac and Ctrl elsewhere. A letter of another script counts as what a US keyboard has in its place.
 */
export function keyOf({ key, code, ctrlKey, metaKey, altKey, shiftKey }: Press, mac = onMac()): string {
  const foreign = /^[\p{L}\p{M}]$/u.test(key) && !/\p{Script=Latin}/u.test(key);
  const name = foreign
    ? (SIGNS[code] ?? code.replace('Key', ''))
    : key.replace(/^[a-z]$/, (letter) => letter.toUpperCase());
  // Many layouts need Shift for a digit, and Shift, Option or AltGr (which Windows reports as Ctrl+Alt) for a sign.
  const sign = /^[^\w]$/.test(name);
  if (sign && altKey && !metaKey) return name;
  return [
    (mac ? metaKey : ctrlKey) && 'Mod',
    (mac ? ctrlKey : metaKey) && 'Other',
    altKey && 'Alt',
    shiftKey && !sign && !/^\d$/.test(name) && 'Shift',
    name,
  ]
    .filter(Boolean)
    .join('+');
}

/** A key as it is printed on this machine's keyboard. */
export function keyLabel(key: string): string {
  return key.replace('Mod', onMac() ? '⌘' : 'Ctrl').replace('Escape', 'Esc');
}
