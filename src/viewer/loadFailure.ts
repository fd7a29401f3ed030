/** How Chromium, Firefox and Safari word a failed `import()`, and Vite a failed style sheet. */
const WORDINGS = /dynamically imported module|Importing a module script failed|Unable to preload CSS/;

/** A host that was updated no longer has the old scripts, which looks the same as a lost connection. */
export const LOAD_ADVICE =
  'Check the connection and try again, or reload in case the site was updated; your work is kept in its address';

/** If `error` is that of a script that did not load, has it say what to do, and gives true. */
export function explainLoadFailure(error: unknown): boolean {
  if (!(error instanceof Error) || !WORDINGS.test(error.message)) return false;
  error.message = `A part of Texelscope did not load. ${LOAD_ADVICE}`;
  return true;
}

/** Explains every `import()` of the page that fails. */
export function watchLoads(): void {
  addEventListener('vite:preloadError', ({ payload }) => explainLoadFailure(payload));
  // Vite asks for a style sheet only once, so one that failed is asked for again with the user's next action.
  const failed = new Set<HTMLLinkElement>();
  document.head.addEventListener(
    'error',
    ({ target }) => target instanceof HTMLLinkElement && target.rel === 'stylesheet' && failed.add(target),
    { capture: true },
  );
  const askAgain = () => {
    for (const link of failed) link.replaceWith(link.cloneNode());
    failed.clear();
  };
  for (const type of ['click', 'keydown', 'change', 'online'])
    addEventListener(type, askAgain, { capture: true });
}
