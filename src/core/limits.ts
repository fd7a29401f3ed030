const MiB = 2 ** 20;

/** Input past these is refused before anything is allocated. The pages on formats, links and programs list them. */
export const limits = {
  /** A file, and any one field. Byte addresses inside a field therefore fit an i32. */
  fieldBytes: 1024 * MiB,
  pictureSide: 16384,
  /** In an array or a TIFF. OpenEXR keeps a renderer's passes as channels, so a part of it may have more. */
  channels: 64,
  exrChannels: 1024,
  triangles: 2 ** 23,
  vertices: 3 * 2 ** 23,
  /** A file that is read as text: a link, cases or WGSL. */
  textBytes: 32 * MiB,
  /** Each compressed part of a link, once inflated. */
  linkBytes: 4 * MiB,
  /** Chromium opens no address over 2 MiB. */
  addressCharacters: 2_000_000,
  /** A file up to this size travels inside a link. */
  linkedFileBytes: 32 * 1024,
  sourceCharacters: 256 * 1024,
  linkParams: 1024,
  /** Edited files in a link, and embedded ones. */
  linkFiles: 256,
  /** Directives in a file, and characters in one directive or annotation. */
  directives: 4096,
  directiveCharacters: 2048,
  /** Blocks inside blocks, and names that are defined by names. */
  directiveDepth: 64,
  /** Of each of these that code declares: inputs, outputs, controls and `let` lines. */
  declarations: 256,
  /** Declarations of `const` that are read to work out a program's sizes, each counted as often as it is named. */
  constCharacters: 2 ** 23,
  /** Dispatches, clears and copies in one run. */
  commands: 131072,
  /** The most that `//! budget` may ask for. */
  loopBudget: 2 ** 24,
} as const;
