import { vectorType, type Scalar } from '../spirv/module';
import type { TexelFormat } from './texelFormats';

// WebGPU can both read and write only textures of one 32-bit channel, writes few formats, and has no atomics on texels.
// Any other image is a buffer of its texels, with the format's own clamping and rounding written out.

export interface BufferImage {
  name: string;
  format: TexelFormat;
  /** Of the values that the code reads and writes. */
  scalar: Scalar;
  /** The expression for its width, height and layers. */
  size: string;
  hasAtomics: boolean;
}

/** Invocations write to the same word if a texel does not fill whole ones. */
const sharesWords = ({ channels, bits }: TexelFormat) => (channels * bits) % 32 !== 0;

export function wordType({ format, hasAtomics }: BufferImage): string {
  if (hasAtomics) return format.encoding === 'sint' ? 'atomic<i32>' : 'atomic<u32>';
  return sharesWords(format) ? 'atomic<u32>' : 'u32';
}

/** From a channel's value to its bits, and back. */
function codec({ bits, encoding }: TexelFormat): { encode: string; decode: string } {
  const [most, half] = [2 ** bits - 1, 2 ** (bits - 1)];
  const signed = `extractBits(i32(code), 0u, ${bits}u)`;
  switch (encoding) {
    case 'unorm':
      return { encode: `u32(saturate(value) * ${most}.0 + 0.5)`, decode: `f32(code) / ${most}.0` };
    case 'snorm':
      return {
        encode: `u32(i32(round(clamp(value, -1.0, 1.0) * ${half - 1}.0)))`,
        decode: `max(f32(${signed}) / ${half - 1}.0, -1.0)`,
      };
    case 'uint':
      return { encode: `min(value, ${most}u)`, decode: 'code' };
    case 'sint':
      return { encode: `u32(clamp(value, ${-half}, ${half - 1}))`, decode: signed };
    case 'float': {
      if (bits === 32) return { encode: 'bitcast<u32>(value)', decode: 'bitcast<f32>(code)' };
      // pack2x16float may give anything for a value that is too large.
      const infinity = 'select(0x7c00u, 0xfc00u, value < 0.0)';
      return {
        encode: `select(pack2x16float(vec2f(value, 0.0)), ${infinity}, abs(value) >= 65520.0)`,
        decode: 'unpack2x16float(code).x',
      };
    }
  }
}

/** The statements that give `texel` its channels from the buffer, and that store `codes` in it. Both start at the channel `first`. */
function transfers(image: BufferImage): { loads: string[]; stores: string[] } {
  const { name, format } = image;
  const { channels, bits } = format;
  const perWord = 32 / bits;
  const type = wordType(image);
  const word = (channel: number) => `${name}[(first + ${channel}u) / ${perWord}u]`;
  const shift = (channel: number) => `(first + ${channel}u) % ${perWord}u * ${bits}u`;
  const placed = (channel: number, code = `codes[${channel}]`) =>
    `insertBits(0u, ${code}, ${shift(channel)}, ${bits}u)`;
  const all = Array.from({ length: channels }, (_, channel) => channel);
  const loads = all.map((channel) => {
    const stored = type === 'u32' ? word(channel) : `u32(atomicLoad(&${word(channel)}))`;
    return `texel[${channel}] = ${name}_decode(extractBits(${stored}, ${shift(channel)}, ${bits}u));`;
  });
  if (image.hasAtomics) return { loads, stores: [`atomicStore(&${word(0)}, texel.x);`] };
  if (sharesWords(format)) {
    const replace = (channel: number) => [
      `atomicAnd(&${word(channel)}, ~${placed(channel, '0xffffffffu')});`,
      `atomicOr(&${word(channel)}, ${placed(channel)});`,
    ];
    return { loads, stores: all.flatMap(replace) };
  }
  const whole = (start: number) => all.slice(start, start + perWord).map((channel) => placed(channel));
  const starts = all.filter((channel) => channel % perWord === 0);
  return { loads, stores: starts.map((start) => `${word(start)} = ${whole(start).join(' | ')};`) };
}

/** Functions whose names start with the image's. Outside the image, a load gives 0 and a store does nothing. */
export function accessFunctions(image: BufferImage): string {
  const { name, format, scalar, size } = image;
  const { encode, decode } = codec(format);
  const { loads, stores } = transfers(image);
  const texelType = vectorType(scalar, 4);
  const codes = ['x', 'y', 'z', 'w'].map((channel) => `${name}_encode(texel.${channel})`);
  return `fn ${name}_encode(value: ${scalar}) -> u32 { return ${encode}; }
fn ${name}_decode(code: u32) -> ${scalar} { return ${decode}; }
fn ${name}_has(at: vec3i) -> bool { return all(vec3u(at) < ${size}); }

fn ${name}_index(at: vec3i) -> u32 {
    let size = ${size};
    return ((u32(at.z) * size.y + u32(at.y)) * size.x + u32(at.x)) * ${format.channels}u;
}

fn ${name}_load(at: vec3i) -> ${texelType} {
    if !${name}_has(at) { return ${texelType}(); }
    let first = ${name}_index(at);
    var texel = ${texelType}(0, 0, 0, 1);
    ${loads.join('\n    ')}
    return texel;
}

fn ${name}_store(at: vec3i, texel: ${texelType}) {
    if !${name}_has(at) { return; }
    let first = ${name}_index(at);
    let codes = vec4u(${codes.join(', ')});
    ${stores.join('\n    ')}
}`;
}
