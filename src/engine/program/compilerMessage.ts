/**
 * A compiler's message with its cause on the first line. Firefox's starts with an empty line and quotes the linked
 * text, whose line numbers are not the user's; its cause may come last, in notes that start with "=".
 */
export function plainMessage(message: string): string {
  const headline = /^\nShader .*? error: (.*)/.exec(message)?.[1];
  if (!headline) return message;
  const notes = [...message.matchAll(/^ += (.*)/gm)].map(([, note]) => note);
  return [headline, ...notes].join('; ');
}
