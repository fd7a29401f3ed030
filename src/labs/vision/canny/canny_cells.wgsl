// Hysteresis in a fixed number of passes, however long a chain of weak peaks is.
//
// Peaks are kept as bits. A word is a cell of 4×8 pixels, with pixel (x, y) in bit 4y + x. Inside a
// cell, a few shifts flood from the strong peaks. Each connected piece of what is left becomes a
// node of a union-find forest, and pieces that touch across cells are united. A piece is an edge if
// it ends up under the root EDGE.

struct Grid { cellsWide: u32, cellsHigh: u32 }

@group(0) @binding(8) var<uniform> grid: Grid;
@group(0) @binding(9) var<storage, read_write> joined: array<u32>; // known to be edges
@group(0) @binding(10) var<storage, read_write> weak: array<u32>;  // the other peaks above the low threshold
@group(0) @binding(11) var<storage, read_write> parents: array<atomic<u32>>;

fn isCell(cell: vec2u) -> bool {
  return cell.x < grid.cellsWide && cell.y < grid.cellsHigh;
}

fn indexOf(cell: vec2u) -> u32 {
  return cell.y * grid.cellsWide + cell.x;
}

// ---- Bits

// The pixels that `bits` touch in the cell one step away, or with a step of 0 in their own.
fn touched(bits: u32, toward: vec2i) -> u32 {
  const FIRST_COLUMN = 0x11111111u;
  const LAST_COLUMN = 0x88888888u;
  var across = bits | ((bits & ~LAST_COLUMN) << 1u) | ((bits & ~FIRST_COLUMN) >> 1u);
  if toward.x > 0 { across = (bits & LAST_COLUMN) >> 3u; }
  if toward.x < 0 { across = (bits & FIRST_COLUMN) << 3u; }
  if toward.y > 0 { return across >> 28u; }
  if toward.y < 0 { return across << 28u; }
  return across | (across << 4u) | (across >> 4u);
}

// All of `within` that is connected to `start`.
fn flood(start: u32, within: u32) -> u32 {
  var bits = start;
  loop {
    let grown = within & touched(bits, vec2i());
    if grown == bits { break; }
    bits = grown;
  }
  return bits;
}

// The piece of `within` that holds the lowest of `bits`.
fn firstPiece(bits: u32, within: u32) -> u32 {
  return flood(bits & (0u - bits), within);
}

// ---- The forest. A parent never has a higher number than its child, so there are no cycles.

const EDGE = 0u;

// Two pieces cannot share a 2×2 square, so a piece is named after the square of its first pixel.
fn nodeOf(cell: vec2u, piece: u32) -> u32 {
  let bit = firstTrailingBit(piece);
  return 8u * (indexOf(cell) + 1u) + 2u * (bit >> 3u) + ((bit >> 1u) & 1u);
}

// On the way up, each node is pointed at its grandparent. With every thread doing so, a long chain
// halves at each step.
fn rootOf(start: u32) -> u32 {
  if start == EDGE { return EDGE; }
  var node = start;
  var parent = atomicLoad(&parents[node]);
  while parent != node && parent != EDGE {
    let grandparent = atomicLoad(&parents[parent]);
    if grandparent != parent { atomicMin(&parents[node], grandparent); }
    node = parent;
    parent = grandparent;
  }
  return parent;
}

// Hangs the higher root under the lower. If another thread has hung it elsewhere meanwhile, that
// tree must be united too.
fn unite(a: u32, b: u32) {
  var pair = vec2u(a, b);
  loop {
    pair = vec2u(rootOf(pair.x), rootOf(pair.y));
    let low = min(pair.x, pair.y);
    let high = max(pair.x, pair.y);
    if low == high { return; }
    let before = atomicMin(&parents[high], low);
    if before == high { return; }
    pair = vec2u(before, low);
  }
}

// ---- The three steps, each for one cell, and each in a pass of its own.

fn storeCell(cell: vec2u, peaks: u32, strong: u32) {
  if !isCell(cell) { return; }
  let edges = flood(strong, peaks);
  joined[indexOf(cell)] = edges;
  weak[indexOf(cell)] = peaks & ~edges;
  if peaks == edges { return; }
  let first = nodeOf(cell, 1u);
  for (var node = first; node < first + 8u; node++) { atomicStore(&parents[node], node); }
}

fn linkCell(cell: vec2u) {
  if !isCell(cell) { return; }
  var rest = weak[indexOf(cell)];
  while rest != 0u {
    let piece = firstPiece(rest, rest);
    rest &= ~piece;
    // Gather first, so that threads whose neighbours lie different ways still unite in step.
    var besideEdge = false;
    var others: array<u32, 8>; // at most 4 to the left, 2 above and 1 at each upper corner
    var count = 0;
    for (var i = 0; i < 9; i++) {
      let toward = vec2i(i % 3, i / 3) - 1;
      let neighbour = cell + vec2u(toward);
      let reach = touched(piece, toward);
      if i == 4 || reach == 0u || !isCell(neighbour) { continue; }
      besideEdge |= (reach & joined[indexOf(neighbour)]) != 0u;
      // Of two weak pieces that touch, the later cell's thread does the work.
      if i > 4 { continue; }
      let theirs = weak[indexOf(neighbour)];
      var met = reach & theirs;
      while met != 0u {
        let other = firstPiece(met, theirs);
        met &= ~other;
        others[count] = nodeOf(neighbour, other);
        count++;
      }
    }
    for (var i = 0; i < count; i++) { unite(nodeOf(cell, piece), others[i]); }
    if besideEdge { unite(nodeOf(cell, piece), EDGE); }
  }
}

fn settleCell(cell: vec2u) {
  if !isCell(cell) { return; }
  var rest = weak[indexOf(cell)];
  while rest != 0u {
    let piece = firstPiece(rest, rest);
    rest &= ~piece;
    if rootOf(nodeOf(cell, piece)) == EDGE { joined[indexOf(cell)] |= piece; }
  }
}
