import type { Scope } from '../../core/expression';
import { byteLength, dtypes, type FieldType } from '../../core/field';

/**
 * What only the engine knows, for the uniform of a rewritten program: `texelscope_dispatch` counts a run's dispatches
 * from 0, and `texelscope_bytes_VARIABLE` and `texelscope_floatBits_VARIABLE` describe the field behind a variable.
 * Both are 0 for a variable that the dispatch does not bind.
 */
export function withProbeFacts(
  outer: Scope,
  dispatch: number,
  fieldOf: (variable: string) => FieldType | undefined,
): Scope {
  return (name) => {
    if (name === 'texelscope_dispatch') return dispatch;
    const [, fact, variable] = /^texelscope_(bytes|floatBits)_(.+)/.exec(name) ?? [];
    if (!fact) return outer(name);
    const field = fieldOf(variable);
    if (!field) return 0;
    const { kind, bytes } = dtypes[field.dtype];
    return fact === 'bytes' ? byteLength(field) : kind === 'float' ? 8 * bytes : 0;
  };
}
