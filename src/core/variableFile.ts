import type { Field } from './field';

/**
 * A file that was read for a shader's variable. An array or a raw file is a plain field. A picture is
 * [height, width, channels], or [layers, height, width, channels] for an input that accepts layers.
 */
export interface VariableFile extends Field {
  /** Present for a picture. `channels` is how many the file has, before any were added to make RGBA. */
  picture?: { channels: number };
  /** It has no header, or holds records, so it is a list of bytes. */
  raw?: boolean;
  /** The size of each, if it holds records. */
  recordBytes?: number;
  /** It holds 64-bit numbers, which WGSL lacks. */
  narrowed?: boolean;
  /** The file's further mip levels. */
  levels?: Field[];
}

/**
 * The kinds of input that a variable's type decides. The input's dtype says what a picture becomes: f32 for RGBA floats,
 * u8 for RGBA bytes, and u32 for its stored values.
 */
export const VARIABLE_KINDS = ['buffer', 'texture', 'layers'] as const;
export type VariableKind = (typeof VARIABLE_KINDS)[number];

export function isVariableKind(kind: string | undefined): kind is VariableKind {
  return VARIABLE_KINDS.includes(kind as VariableKind);
}
