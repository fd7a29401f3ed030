// What both sample programs share: the lanes' inputs, and a fetch from the mip
// chain.
//
// The fetch is written out, since a hardware sampler blends with coarse weights
// and need not filter f32 at all. Texels travel as bits, so that a nearest
// fetch keeps subnormals.

const NEAREST = 0;

struct Waves {
  lanes: u32,
  waveSize: u32,
  has_active: u32,
  filter_: u32,
  lastLevel: u32,
  originalQuirks: u32,
  want_otherSamples: u32,
}

struct Level {
  width: u32,
  height: u32,
  start: u32, // in `in_smallerLevels`
}

@group(1) @binding(0) var<uniform> waves: Waves;
@group(1) @binding(1) var<storage> in_coords: array<u32>;
@group(1) @binding(2) var<storage> in_active: array<u32>;
@group(1) @binding(3) var<storage> in_texture: array<vec4u>;
@group(1) @binding(4) var<storage> in_smallerLevels: array<vec4u>;
@group(1) @binding(5) var<storage> in_levels: array<Level>;

fn isActive(lane: u32) -> bool {
  if lane >= waves.lanes { return false; }
  return waves.has_active == 0u ||
    extractBits(in_active[lane / 4u], lane % 4u * 8u, 8u) != 0u;
}

// The bits of u, v and lod. Lanes agree only if these do, so 0.0 and -0.0
// differ.
fn coordsOf(lane: u32) -> vec3u {
  return vec3u(
    in_coords[3u * lane], in_coords[3u * lane + 1u], in_coords[3u * lane + 2u],
  );
}

fn texel(lod: u32, level: Level, at: vec2i) -> vec4u {
  let inside =
    vec2u(clamp(at, vec2i(0), vec2i(vec2u(level.width, level.height)) - 1));
  let index = inside.y * level.width + inside.x;
  if lod == 0u { return in_texture[index]; }
  return in_smallerLevels[level.start + index];
}

fn blend(p: vec4u, q: vec4u, share: f32) -> vec4u {
  return bitcast<vec4u>(
    bitcast<vec4f>(p) + (bitcast<vec4f>(q) - bitcast<vec4f>(p)) * share,
  );
}

fn fetch(coordBits: vec3u) -> vec4u {
  let coords = bitcast<vec3f>(coordBits);
  let lod = u32(clamp(floor(coords.z + 0.5), 0.0, f32(waves.lastLevel)));
  let level = in_levels[lod];
  let place = coords.xy * vec2f(vec2u(level.width, level.height));
  if waves.filter_ == NEAREST { return texel(lod, level, vec2i(floor(place))); }

  let corner = vec2i(floor(place - 0.5));
  let share = (place - 0.5) - vec2f(corner);
  let upper = blend(
    texel(lod, level, corner), texel(lod, level, corner + vec2i(1, 0)), share.x,
  );
  let lower = blend(
    texel(lod, level, corner + vec2i(0, 1)),
    texel(lod, level, corner + 1),
    share.x,
  );
  return blend(upper, lower, share.y);
}
