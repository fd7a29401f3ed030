// Hysteresis in a fixed number of passes, however long a chain of weak peaks.
//
// Peaks are kept as bits. A word is a cell of 4×8 pixels, with pixel (x, y) in
// bit 4y + x. Inside a cell, a few shifts flood from the strong peaks. Each
// connected piece of what is left becomes a node of a union-find forest, and
// pieces that touch across cells are united. A piece is an edge if it ends up
// under the root EDGE.

struct Grid { cellsWide: u32, cellsHigh: u32 }

// Peaks that are known to be edges, and the others above the low threshold.
struct Cell { joined: u32, weak: u32 }

@group(0) @binding(8) var<uniform> grid: Grid;
@group(0) @binding(9) var<storage, read_write> cells: array<vec2u>;
@group(0) @binding(10) var<storage> cells__read: array<vec2u>;

fn isCell(cell: vec2u) -> bool {
  return (cell.x < grid.cellsWide) & (cell.y < grid.cellsHigh);
}

fn indexOf(cell: vec2u) -> u32 {
  return cell.y * grid.cellsWide + cell.x;
}

// Outside the grid, a cell has no peaks.
fn loadCell(cell: vec2u) -> Cell {
  let words = cells__read[select(0u, indexOf(cell), isCell(cell))];
  let bits = select(vec2u(), words, isCell(cell));
  return Cell(bits[0], bits[1]);
}

// ---- Bits

// The pixels that `bits` touch in the cell one step away, or with a step of 0
// in their own.
fn touched(bits: u32, toward: vec2i) -> u32 {
  const LEFT = 0x11111111u;
  const RIGHT = 0x88888888u;
  var across = bits | ((bits & ~RIGHT) << 1u) | ((bits & ~LEFT) >> 1u);
  if toward.x > 0 { across = (bits & RIGHT) >> 3u; }
  if toward.x < 0 { across = (bits & LEFT) << 3u; }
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

// ---- The forest
//
// A cell has eight places in `parents`, one for each 2×2 square. Two pieces
// cannot share a square, so a piece takes that of its first pixel.
//
// A parent always has a lower number than its child, which rules out cycles.
// Were nodes numbered in reading order, a long line would make a tree just as
// deep, and one thread would have to walk it. So a node's number is its place
// with the bits reversed: that shuffles them, and keeps the trees shallow.

@group(0) @binding(11) var<storage, read_write> parents: array<atomic<u32>>;
@group(0) @binding(16) var<storage, read_write> parents__quads: array<vec4u>;
@group(0) @binding(17) var<storage> parents__read: array<u32>;

const EDGE = 0u;
const NO_PARENT = ~0u;

// The first eight places are left to EDGE.
fn firstPlaceOf(cell: vec2u) -> u32 {
  return 8u * (indexOf(cell) + 1u);
}

fn nodeOf(cell: vec2u, piece: u32) -> u32 {
  let bit = countOneBits(~piece & (piece - 1u));
  let square = 2u * (bit >> 3u) + ((bit >> 1u) & 1u);
  return reverseBits(firstPlaceOf(cell) + square);
}

// Hangs the higher node under the lower. If it had a parent already, one of
// the two links is lost, so that parent and the lower node are united in turn.
fn unite(a: u32, b: u32) {
  var pair = vec2u(a, b);
  loop {
    let low = min(pair.x, pair.y);
    let high = max(pair.x, pair.y);
    let before = atomicMin(&parents[reverseBits(high)], low);
    if before == NO_PARENT || before == low { return; }
    pair = vec2u(before, low);
  }
}

// ---- Step 1: flood inside each cell.

fn storeCell(cell: vec2u, peaks: u32, strong: u32) {
  if !isCell(cell) { return; }
  let edges = flood(strong, peaks);
  cells[indexOf(cell)] = vec2u(edges, peaks & ~edges);
  if peaks == edges { return; }
  parents__quads[firstPlaceOf(cell) / 4u] = vec4u(NO_PARENT);
  parents__quads[firstPlaceOf(cell) / 4u + 1u] = vec4u(NO_PARENT);
}

// ---- Step 2: unite the pieces that touch.

// Neighbours are numbered in reading order, so the cell itself is 4.
const ITSELF = 4u;

fn stepTo(neighbour: u32) -> vec2i {
  return vec2i(vec2u(neighbour % 3u, neighbour / 3u)) - 1;
}

// A cell's weak pixels that touch the weak ones of each earlier neighbour (a
// later one does that work itself), and last those that touch an edge.
fn contactsOf(cell: vec2u) -> array<u32, 5> {
  var contacts: array<u32, 5>;
  let weak = loadCell(cell).weak;
  if weak == 0u { return contacts; }
  for (var i = 0u; i < 9u; i++) {
    if i == ITSELF { continue; }
    let theirs = loadCell(cell + vec2u(stepTo(i)));
    contacts[ITSELF] |= weak & touched(theirs.joined, -stepTo(i));
    if i < ITSELF { contacts[i] = weak & touched(theirs.weak, -stepTo(i)); }
  }
  return contacts;
}

// `pixels` is entry `i` of the cell's contacts. Mostly each loop runs once.
fn linkContact(cell: vec2u, i: u32, pixels: u32) {
  let neighbour = cell + vec2u(stepTo(i));
  let ours = cells__read[indexOf(cell)][1];
  let theirs = cells__read[indexOf(neighbour)][1];
  var rest = pixels;
  while rest != 0u {
    let piece = firstPiece(rest, ours);
    rest &= ~piece;
    var met = touched(piece, stepTo(i)) & theirs;
    while met != 0u {
      let other = firstPiece(met, theirs);
      met &= ~other;
      let partner = select(nodeOf(neighbour, other), EDGE, i == ITSELF);
      unite(nodeOf(cell, piece), partner);
    }
  }
}

// ---- Step 3: all of a cell's edge pixels, once the forest is complete.

fn edgesOf(cell: vec2u) -> u32 {
  let bits = loadCell(cell);
  if bits.weak == 0u { return bits.joined; }
  var above: array<u32, 8>;
  for (var i = 0u; i < 8u; i++) {
    above[i] = parents__read[firstPlaceOf(cell) + i];
  }
  // All eight squares climb together, so that their loads overlap.
  loop {
    var climbing = false;
    for (var i = 0u; i < 8u; i++) {
      if above[i] != EDGE && above[i] != NO_PARENT {
        above[i] = parents__read[reverseBits(above[i])];
        climbing = true;
      }
    }
    if !climbing { break; }
  }
  var squares = 0u;
  for (var i = 0u; i < 8u; i++) {
    let square = 0x33u << (8u * (i / 2u) + 2u * (i % 2u));
    squares |= select(0u, square, above[i] == EDGE);
  }
  return bits.joined | flood(squares & bits.weak, bits.weak);
}
