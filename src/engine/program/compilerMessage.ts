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

/** Code from an engine may count on its host, on its GPU, or on wgpu's more lenient compiler. `$1` is what the message names. */
const NEXT_STEPS: [RegExp, string][] = [
  [/^unresolved value '([A-Z][A-Z\d_]+)'$/, 'If a host declares it, give its value with --define $1=VALUE'],
  [
    /^extension '\w+' is not allowed in the current environment$/,
    'This GPU or browser lacks that feature: use another, or do without it',
  ],
  [
    /^unresolved type '\w+'$/,
    'If another file declares it, import it from there: "import package::FILE::NAME;"',
  ],
  [/^cannot assign '[iu]32' to 'atomic<[iu]32>'$/, 'Browsers need atomicStore for that'],
];

export function withNextStep(message: string): string {
  const [pattern, step] = NEXT_STEPS.find(([each]) => each.test(message)) ?? [];
  return pattern ? message.replace(pattern, `$&. ${step}`) : message;
}
