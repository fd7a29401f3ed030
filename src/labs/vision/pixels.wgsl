// Reading an 8-bit image that is bound as a texture. Both ways replicate its
// border.

@group(0) @binding(15) var clamped: sampler;

fn pixelAt(image: texture_2d<u32>, at: vec2i) -> u32 {
  let last = vec2i(textureDimensions(image)) - 1;
  return textureLoad(image, clamp(at, vec2i(), last), 0).r;
}

// A 2×2 square in one fetch: top left, top right, bottom left, bottom right.
// `texel` is 1 / the image's size. A sampler blends with too few bits to be
// exact, so it is only asked for the taps.
fn squareAt(image: texture_2d<u32>, topLeft: vec2f, texel: vec2f) -> vec4u {
  return textureGather(0, image, clamped, fma(topLeft, texel, texel)).wzxy;
}

// Where the four pixels of a square lie.
const SQUARE_X = vec4i(0, 1, 0, 1);
const SQUARE_Y = vec4i(0, 0, 1, 1);

// Puts a constant in place of those pixels of a square that lie outside the
// image.
fn withBorder(
  square: vec4u, topLeft: vec2i, size: vec2u, borderValue: u32,
) -> vec4u {
  let inside = (vec4u(topLeft.x + SQUARE_X) < vec4u(size.x)) &
    (vec4u(topLeft.y + SQUARE_Y) < vec4u(size.y));
  return select(vec4u(borderValue), square, inside);
}

// Storage has no u8, so a plain kernel gives each thread one word: four pixels
// in reading order, which may straddle rows. This is the place of one of them.
fn placeInWord(word: u32, lane: u32, width: u32) -> vec2i {
  let index = 4u * word + lane;
  return vec2i(vec2u(index % width, index / width));
}
