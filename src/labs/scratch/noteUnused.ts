import { unsetFlags } from '../../engine/program/defines';
import type { Planning } from './planning';

/** Points out what has no effect in a user's own shader: a directive with a misspelt name, or code behind a flag. */
export function noteUnused(plan: Planning): void {
  const { shader, declared, isFork } = plan.analysis;
  if (!shader.isOwn || isFork || declared.entries.size === 0) return;
  const variables = new Set(
    [...declared.entries.values()].flatMap(({ bindings }) =>
      bindings.filter(({ kind }) => kind !== 'uniform').map(({ name }) => name),
    ),
  );
  const mentions = shader.lines.flatMap(
    ({ words }) => words.replace(/\b(in|out)_|_level\d+\b/g, '').match(/\p{IDC}+/gu) ?? [],
  );
  for (const { keyword, words, place, inferred } of shader.lines) {
    const name = /^\w+ (\p{IDC}+)/u.exec(words)?.[1] ?? '';
    const field = { input: declared.inputs, output: declared.outputs }[keyword]?.get(name);
    const isUnused = field
      ? !field.binding && mentions.filter((each) => each === name).length < 2
      : keyword === 'sampler' && !variables.has(name);
    if (isUnused && !inferred)
      plan.note(
        `No pass uses the ${keyword} ${name}. Their variables are ${[...variables].join(', ')}`,
        place,
      );
  }

  const flags = shader.translation
    ? []
    : unsetFlags(Object.values(shader.sources.files), shader.sources.defines);
  if (flags.length > 0)
    plan.note(`These @if flags are off unless you set them (--define NAME): ${flags.join(', ')}`);
}
