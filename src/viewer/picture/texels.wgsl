// Reads a field's values straight from its buffer. The painter and the range finder both start with this.

const SCALAR = 0u;
const CATEGORY = 1u;
const VECTOR = 2u;
const COLOUR = 3u;
override meaning: u32;

// pictureUniforms.ts writes these, in this order.
struct Picture {
  size: vec2u,
  channels: u32,
  valueBytes: u32,
  isSigned: u32,
  isFloat: u32,
  byteOffset: u32,
  byteLength: u32,
  special: vec2f,
  scale: vec2f,
  hasSpecial: u32,
  relative: u32,
  period: u32,
  periodStart: u32,
  texelBytes: u32,
}

@group(0) @binding(0) var<uniform> picture: Picture;
@group(0) @binding(1) var<storage> words: array<u32>;

// What a texel can be, besides a number. The range finder reports them as bits.
const ORDINARY = 0u;
const NAN = 1u;
const PLUS_INFINITY = 2u;
const MINUS_INFINITY = 3u;
const SPECIAL = 4u;

struct Value {
  kind: u32,
  number: vec2f,
}

fn addressOf(texel: vec2u, channel: u32) -> u32 {
  return picture.byteOffset + (texel.y * picture.size.x + texel.x) * picture.texelBytes + channel * picture.valueBytes;
}

// The value's bits, at the top of the word.
fn loadBits(texel: vec2u, channel: u32) -> u32 {
  let address = addressOf(texel, channel);
  let shift = address % 4u * 8u;
  var bits = words[address / 4u] >> shift;
  if address % 4u + picture.valueBytes > 4u { bits |= words[address / 4u + 1u] << (32u - shift); }
  return bits << (32u - 8u * picture.valueBytes);
}

// NaN and infinity are told by their bits, since a shader may assume that they never occur.
fn loadChannel(texel: vec2u, channel: u32) -> Value {
  let bits = loadBits(texel, channel);
  let spare = 32u - 8u * picture.valueBytes;
  if picture.isFloat == 0u {
    let whole = select(bits >> spare, ((bits >> spare) - picture.periodStart) % max(picture.period, 1u), picture.period != 0u);
    return Value(ORDINARY, vec2f(select(f32(whole), f32(i32(bits) >> spare), picture.isSigned != 0u)));
  }
  let infinity = select(0x7f800000u, 0x7c000000u, spare != 0u);
  let size = bits & 0x7fffffffu;
  if size > infinity { return Value(NAN, vec2f()); }
  if size == infinity { return Value(select(PLUS_INFINITY, MINUS_INFINITY, bits != size), vec2f()); }
  return Value(ORDINARY, vec2f(select(bitcast<f32>(bits), unpack2x16float(bits).y, spare != 0u)));
}

// A scalar or a vector, in the panel's unit.
fn loadValue(texel: vec2u) -> Value {
  var value = loadChannel(texel, 0u);
  if meaning == VECTOR {
    let second = loadChannel(texel, 1u);
    value.kind = select(value.kind, second.kind, value.kind == ORDINARY || second.kind == NAN);
    value.number.y = second.number.y;
  }
  if value.kind == ORDINARY && picture.hasSpecial != 0u && all(value.number == picture.special) { value.kind = SPECIAL; }
  if picture.relative != 0u { value.number -= vec2f(texel); }
  value.number *= picture.scale;
  return value;
}
