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

const ELSEWHERE =
  'If it is no typo and another file declares it, import it ("import package::FILE::NAME;"), or join the files as their host does';

/** Code from an engine may count on its host, on its GPU, on wgpu's compiler or on a draft of WGSL. `$1` is what the message names. */
const NEXT_STEPS: [RegExp, string][] = [
  [
    /^unresolved (?:value|name) '([A-Z][A-Z\d_]+)'$/,
    'If a host declares it, give its value with --define $1=VALUE',
  ],
  [/^unresolved (type|value|call target|name) '\w+'$/, ELSEWHERE],
  [
    /^extension '\w+' is not allowed in the current environment$/,
    'This GPU or browser lacks that feature: use another, or do without it',
  ],
  [/^no matching overload for 'operator \S+ \(.*\batomic<.*/, 'Use atomicLoad, atomicAdd or the like'],
  [
    /^no matching overload for 'operator \S+ \((?=.*i32)(?=.*u32).*/,
    'Convert one side with i32() or u32(). In drafts of WGSL, textureDimensions gave i32',
  ],
  [
    /^'\w+' must only be called from uniform control flow$/,
    'Every invocation must reach it: in place of an early return or a branch around it, put only the work under the condition',
  ],
  [/^Expected ',' after struct member$/, 'Drafts of WGSL had ";" between members; write ","'],
  [
    /^.*workgroup.* exceeds the maximum allowed .*/,
    'Make the workgroup smaller, or use a GPU with a higher limit',
  ],
];

export function withNextStep(message: string): string {
  const [cause] = message.split('\n');
  const [pattern, step] = NEXT_STEPS.find(([each]) => each.test(cause)) ?? [];
  if (!pattern) return message;
  return `${cause.replace(/\.$/, '')}. ${cause.replace(pattern, step!)}${message.slice(cause.length)}`;
}
