// Finds a picture's automatic range and leaves it on the GPU, so that drawing waits for no readback.

// Vector lengths by the top bits of their f32: four bins to an octave.
const BINS = 1024u;
const BIN_SHIFT = 21u;

struct Survey {
  low: f32,
  high: f32,
  kinds: atomic<u32>,
  // Keys order floats as unsigned integers. The lowest is kept inverted, so that zeros are a fresh start.
  lowestInverted: atomic<u32>,
  highest: atomic<u32>,
  lengths: array<atomic<u32>, BINS>,
}

@group(0) @binding(2) var<storage, read_write> survey: Survey;

fn keyOf(value: f32) -> u32 {
  let bits = bitcast<u32>(value);
  return bits ^ select(0x80000000u, ~0u, bits >= 0x80000000u);
}

fn valueOf(key: u32) -> f32 {
  return bitcast<f32>(key ^ select(~0u, 0x80000000u, key >= 0x80000000u));
}

const THREADS = 64u * 64u;

@compute @workgroup_size(64)
fn gather(@builtin(global_invocation_id) id: vec3u) {
  var kinds = 0u;
  var lowestInverted = 0u;
  var highest = 0u;
  let count = picture.size.x * picture.size.y;
  let turnsForOneBinned = 1u + count / 65536u;
  for (var turn = 0u; turn * THREADS + id.x < count; turn++) {
    let index = turn * THREADS + id.x;
    let texel = vec2u(index % picture.size.x, index / picture.size.x);
    if addressOf(texel, picture.channels) > picture.byteLength { break; }
    let value = loadValue(texel);
    kinds |= 1u << value.kind;
    if meaning == COLOUR { kinds |= (1u << loadChannel(texel, 1u % picture.channels).kind) | (1u << loadChannel(texel, 2u % picture.channels).kind); }
    if value.kind != ORDINARY { continue; }
    let size = select(value.number.x, length(clamp(value.number, vec2f(-1e18), vec2f(1e18))), meaning == VECTOR);
    lowestInverted = max(lowestInverted, ~keyOf(size));
    highest = max(highest, keyOf(size));
    if meaning == VECTOR && size > 0.0 && (turn + id.x) % turnsForOneBinned == 0u {
      atomicAdd(&survey.lengths[bitcast<u32>(size) >> BIN_SHIFT], 1u);
    }
  }
  atomicOr(&survey.kinds, kinds);
  atomicMax(&survey.lowestInverted, lowestInverted);
  atomicMax(&survey.highest, highest);
}

@compute @workgroup_size(1)
fn settle() {
  let found = atomicLoad(&survey.highest) != 0u;
  survey.low = select(0.0, valueOf(~atomicLoad(&survey.lowestInverted)), found && meaning != VECTOR);
  survey.high = select(1.0, valueOf(atomicLoad(&survey.highest)), found);
  if meaning != VECTOR { return; }

  // A few huge vectors should not turn the rest grey: stop at twice the 95th percentile.
  var total = 0u;
  for (var bin = 0u; bin < BINS; bin++) { total += atomicLoad(&survey.lengths[bin]); }
  var below = 0u;
  for (var bin = 0u; bin < BINS - 16u && total > 0u; bin++) {
    below += atomicLoad(&survey.lengths[bin]);
    if 20u * below >= 19u * total { survey.high = min(survey.high, 2.0 * bitcast<f32>((bin + 1u) << BIN_SHIFT)); break; }
  }
}
