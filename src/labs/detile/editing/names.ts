/** A file's name without its ending, and that ending with its dot. */
export function splitName(name: string): [stem: string, ending: string] {
  const [, stem, ending = ''] = /^(.+?)(\.\w+)?$/s.exec(name)!;
  return [stem, ending];
}

/** A dump that is patched again keeps the name that it got the first time. */
export function editedName(name: string): string {
  const [stem, ending] = splitName(name);
  return `${stem.replace(/-edited$/, '')}-edited${ending}`;
}
