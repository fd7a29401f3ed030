// Finds the thin pixels in and around one tile of the frame. A solid pixel is
// thin if its run is shorter than runLength along x or along y.
//
// Pixels are kept as bits, in bands: a word holds 16 rows of one column, lowest
// bit on top. So a thread builds its word alone, while its neighbours read the
// pixels beside its own.

import package::motion::frame::{
  params, in_depth, isSolid, keyAt, plainKey, NOT_PLAIN,
};

// A tile's size in pixels, and the threads of the workgroup that shares it.
const WIDE = 64;
const HIGH = 32;
const THREADS = WIDE * HIGH / 8;

// The greatest radius, and also how far the longest run reaches past a pixel.
const MARGIN = 8;
const BAND = 16;

// `thin` covers the tile and MARGIN pixels on each side. `solid` has one more
// band above and below, and MARGIN more columns on each side.
const BANDS = (HIGH + 2 * MARGIN) / BAND;
const COLUMNS = WIDE + 2 * MARGIN;
var<workgroup> thin: array<array<u32, COLUMNS>, BANDS>;
var<workgroup> solid: array<array<u32, COLUMNS + 2 * MARGIN>, BANDS + 2>;
var<workgroup> hasSolid: atomic<u32>;
var<workgroup> hasOther: atomic<u32>;
var<workgroup> hasThin: atomic<u32>;

// The rows of a band that have a thin pixel within `radius` of four columns.
var<workgroup> nearThin: array<array<atomic<u32>, WIDE / 4>, BANDS>;

// A band's bits from row `first` up to, but not including, row `end`.
fn rowsBetween(first: i32, end: i32) -> u32 {
  let ends = vec2u(clamp(vec2i(first, end), vec2i(), vec2i(BAND)));
  return (~0u << ends[0]) & ~(~0u << ends[1]);
}

// The solid bits from pixel `top` down. The image's border ends a run.
fn solidBand(top: vec2i) -> u32 {
  let inside = rowsBetween(-top.y, params.height - top.y);
  if inside == 0u || u32(top.x) >= u32(params.width) { return 0u; }
  var bits = 0u;
  if params.height >= BAND {
    // A band that hangs over the border is read inside it, and shifted.
    let y = clamp(top.y, 0, params.height - BAND);
    var anyBits = 0u;
    var at = (y + BAND) * params.width + top.x;
    for (var i = 0; i < BAND; i++) {
      at -= params.width;
      let depth = in_depth[at];
      anyBits |= depth;
      let difference = plainKey(depth) - plainKey(params.skyBits);
      bits = (bits << 1u) | (u32(difference) >> 31u);
    }
    bits = (bits << BAND) >> u32(BAND + top.y - y);
    if anyBits < NOT_PLAIN { return bits & inside; }
  }
  bits = 0u;
  for (var rest = inside; rest != 0u; rest &= rest - 1u) {
    let i = firstTrailingBit(rest);
    bits |= u32(isSolid(keyAt(top + vec2i(0, i32(i))))) << i;
  }
  return bits;
}

// `origin` is the tile's first pixel.
fn markSolid(origin: vec2i, lane: u32) {
  // Mostly the halo and the runs together stay within one margin.
  let near = params.radius + params.runLength - 1 <= MARGIN;
  const ALL_COLUMNS = COLUMNS + 2 * MARGIN;
  let count = select((BANDS + 2u) * ALL_COLUMNS, BANDS * COLUMNS, near);
  if lane >= count { return; }
  var task = lane;
  loop {
    let at = vec2i(select(
      vec2u(task % ALL_COLUMNS, task / ALL_COLUMNS),
      vec2u(task % COLUMNS + MARGIN, task / COLUMNS + 1u),
      near,
    ));
    let bits = solidBand(
      origin + vec2i(at.x - 2 * MARGIN, BAND * (at.y - 1) - MARGIN),
    );
    solid[at.y][at.x] = bits;
    if bits != 0u { atomicStore(&hasSolid, 1u); }
    if bits != 0xffffu { atomicStore(&hasOther, 1u); }
    task += THREADS;
    if task >= count { break; }
  }
}

// The pixels of a word of `solid` that lie in long runs both ways. Along y,
// that erodes to where such runs start, and grows them back. Along x, run i is
// the one that ends i columns to the right.
fn thickBits(band: i32, column: i32) -> u32 {
  let own = solid[band][column];
  let tall = (solid[band - 1][column] >> 8u) | (own << 8u) |
    (solid[band + 1][column] << 24u);
  var starts = tall;
  var toRight: array<u32, MARGIN + 1>;
  toRight[0] = own;
  for (var i = 1; i <= MARGIN; i++) {
    if i >= params.runLength { break; }
    starts &= tall >> u32(i);
    toRight[i] = toRight[i - 1] & solid[band][column + i];
  }
  var down = 0u;
  var across = 0u;
  var toLeft = own;
  for (var turn = 0; turn <= MARGIN; turn++) {
    let i = MARGIN - turn;
    if i >= params.runLength { continue; }
    down |= starts << u32(i);
    toLeft &= solid[band][column + i - (params.runLength - 1)];
    across |= toLeft & toRight[i];
  }
  return across & (down >> 8u);
}

// Only pixels within `radius` of the tile are marked.
fn markThin(band: i32, column: i32) {
  let x = column - MARGIN;
  let top = BAND * band - MARGIN;
  let radius = params.radius;
  var bits = solid[band + 1][column + MARGIN] &
    rowsBetween(-radius - top, HIGH + radius - top);
  if bits == 0u || x < -radius || x >= WIDE + radius { return; }
  bits &= ~thickBits(band + 1, column + MARGIN);
  if bits == 0u { return; }
  thin[band][column] = bits;
  atomicStore(&hasThin, 1u);
  let last = min(x + radius, WIDE - 1) >> 2u;
  for (var four = max(x - radius, 0) >> 2u; four <= last; four++) {
    atomicOr(&nearThin[band][four], bits);
  }
}

// Fills `thin` and `nearThin`. The whole workgroup must call it.
fn findThinAround(origin: vec2i, lane: u32) {
  markSolid(origin, lane);
  workgroupBarrier();
  // Nothing is thin in a tile that is all sky, or all solid.
  let isMixed = (atomicLoad(&hasSolid) & atomicLoad(&hasOther)) != 0u;
  if isMixed && lane < BANDS * COLUMNS {
    markThin(i32(lane / COLUMNS), i32(lane % COLUMNS));
  }
  workgroupBarrier();
}
