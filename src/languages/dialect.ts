import type { TexelFormat } from './resources/texelFormats';

/** What a language means by the GLSL that it was turned into, where the GLSL itself does not say. */
export interface Dialect {
  /** The user's name for a variable, a member, a struct or a function. */
  userName(name: string): string;
  /** Present if the GLSL is Slang's, which holds each of HLSL's rows as a column, and has its own idea of layout. */
  slang?: {
    api: 'direct3d' | 'vulkan';
    /** Under Vulkan, its vectors are placed as DXC places them. */
    isRelaxed: boolean;
    /** The `packoffset` of members, by their names in the GLSL. */
    offsets: Map<string, number>;
    /** Byte address buffers. The GLSL declares each once for every type that is read from it. */
    byteBuffers: Set<string>;
  };
  /** The format of an image that is written, given the one that the GLSL states. */
  formatOf(name: string, stated: TexelFormat | undefined, encoding: TexelFormat['encoding']): TexelFormat;
  /** Textures have their bottom row at y = 0. */
  flipsTextures?: boolean;
}
