import { dtypes, type Dtype } from '../../core/field';
import { Unsupported } from '../spirv/module';

export interface TexelFormat {
  channels: number;
  bits: 8 | 16 | 32;
  encoding: 'float' | 'unorm' | 'snorm' | 'uint' | 'sint';
}

/** SPIR-V's image formats from 1 onwards, as GLSL names them. */
const SPIRV_FORMATS =
  `rgba32f rgba16f r32f rgba8 rgba8_snorm rg32f rg16f r11f_g11f_b10f r16f rgba16 rgb10_a2 rg16 rg8 r16 r8
  rgba16_snorm rg16_snorm rg8_snorm r16_snorm r8_snorm rgba32i rgba16i rgba8i r32i rg32i rg16i rg8i r16i r8i
  rgba32ui rgba16ui rgba8ui r32ui rgb10_a2ui rg32ui rg16ui rg8ui r16ui r8ui`.split(/\s+/);

const ENCODINGS: Record<string, TexelFormat['encoding']> = {
  f: 'float',
  '': 'unorm',
  _snorm: 'snorm',
  ui: 'uint',
  i: 'sint',
};

/** Format 0 is "unknown". So is a packed format, for an image that is only read. */
export function formatNumbered(number: number, isOnlyRead = false): TexelFormat | undefined {
  if (number === 0) return undefined;
  const name = SPIRV_FORMATS[number - 1];
  const [, channels, bits, ending] = /^(r|rg|rgba)(8|16|32)(f|_snorm|ui|i|)$/.exec(name) ?? [];
  if (!channels && isOnlyRead) return undefined;
  if (!channels)
    throw new Unsupported(`The packed format ${name} cannot be written here; use rgba16f, rgba8 or r32ui`);
  return {
    channels: channels.length,
    bits: Number(bits) as TexelFormat['bits'],
    encoding: ENCODINGS[ending],
  };
}

/** The format in which an output of `dtype` holds the values of an image of floats, or of whole numbers. */
export function formatOfOutput(
  dtype: Dtype,
  channels: number,
  values: TexelFormat['encoding'],
): TexelFormat | undefined {
  const bits = (8 * dtypes[dtype].bytes) as TexelFormat['bits'];
  const kind = dtype[0] as 'f' | 'u' | 'i';
  if (values === 'uint' || values === 'sint')
    return kind === 'f' ? undefined : { channels, bits, encoding: values };
  if (kind !== 'f' && bits === 32) return undefined;
  return { channels, bits, encoding: ({ f: 'float', u: 'unorm', i: 'snorm' } as const)[kind] };
}

export function formatName({ channels, bits, encoding }: TexelFormat): string {
  return `${'rgba'.slice(0, channels)}${bits}${encoding}`;
}

/** Whether every WebGPU device has it as a storage texture with that access. */
export function isStorable({ channels, bits, encoding }: TexelFormat, isAlsoRead: boolean): boolean {
  if (isAlsoRead) return channels === 1 && bits === 32;
  if (bits === 32) return channels !== 3;
  return channels === 4 && (bits === 8 || !encoding.endsWith('norm'));
}
