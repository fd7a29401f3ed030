/** Past this, a line is someone's data and no longer a message. */
const MAX_CHARACTERS = 2000;

/** Characters that a terminal obeys: controls, and the marks that reorder or break a line. */
const COMMANDS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;

/** Spells those out as JSON does, so that a name from a file shows as what it is, and JSON stays the same JSON. */
function printable(text: string): string {
  return text.replace(COMMANDS, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, '0')}`);
}

/** One line of results, on stdout. */
export function say(line: string): void {
  console.log(printable(line));
}

/** One line of warning or refusal, on stderr. A long one keeps its start and its end, where the cause may be. */
export function warn(line: string): void {
  const half = MAX_CHARACTERS / 2;
  console.error(
    printable(line.length > MAX_CHARACTERS ? `${line.slice(0, half)} … ${line.slice(-half)}` : line),
  );
}
