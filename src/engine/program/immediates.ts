import type { Sources } from '../../core/sources';
import { withoutComments } from '../../core/comments';

/** High enough to miss the program's own numbers, and below those of the loop guard, watches and checks. */
const FIRST_BINDING = 980;

/**
 * Few browsers have `var<immediate>` yet. It reads as a uniform does, so it becomes one before anything parses it.
 * Every line keeps its number.
 */
export function immediatesAsUniforms(files: Sources['files']): Sources['files'] {
  let binding = FIRST_BINDING;
  const rewrite = (text: string) => {
    const code = text.includes('immediate') || text.includes('push_constant') ? withoutComments(text) : '';
    const found = [
      ...code.matchAll(
        /\bvar\s*<\s*(?:immediate|push_constant)\s*>|\brequires\s+immediate_address_space\s*;|\bimmediate_address_space\s*,|,\s*immediate_address_space\b/g,
      ),
    ];
    return found.reduceRight((result, { 0: words, index }) => {
      const instead = words.startsWith('var') ? `@group(0) @binding(${binding--}) var<uniform>` : '';
      return (
        result.slice(0, index) + instead + words.replace(/[^\n]/g, '') + result.slice(index + words.length)
      );
    }, text);
  };
  return Object.fromEntries(Object.entries(files).map(([path, text]) => [path, rewrite(text)]));
}
