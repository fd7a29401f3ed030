import { attempt } from '../notices';

/** Opens the user's files. The code for that loads only now, since the first picture does not need it. */
export function startOpening(files: File[], input?: string): void {
  attempt(import('./open').then(({ openFiles }) => openFiles(files, input)));
}
