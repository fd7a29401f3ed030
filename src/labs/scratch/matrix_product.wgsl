// A matrix product, c = a × b, written twice. `tiled` is the kernel, and
// `naive` is its reference: the header says whether the two still agree, and
// how much faster the kernel is.

//! input a: f32[rows, inner] random 1
//! input b: f32[inner, columns] random 2
//! output c: f32[rows, columns]
//! pass tiled: ceil(columns / TILE), ceil(rows / TILE)

struct Sizes {
  rows: u32, /*! 1..1024 = 96 "Of a and c." */
  inner: u32, /*! 1..1024 = 256 "The columns of a, and the rows of b." */
  columns: u32, /*! 1..1024 = 128 "Of b and c." */
}

@group(0) @binding(0) var<uniform> sizes: Sizes;
@group(0) @binding(1) var<storage> a: array<f32>;
@group(0) @binding(2) var<storage> b: array<f32>;
@group(0) @binding(3) var<storage, read_write> c: array<f32>;

// The definition. Each invocation reads a whole row of a and column of b.
@compute @workgroup_size(8, 8)
fn naive(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= sizes.columns || id.y >= sizes.rows { return; }
  var sum = 0.0;
  for (var k = 0u; k < sizes.inner; k++) {
    sum += a[id.y * sizes.inner + k] * b[k * sizes.columns + id.x];
  }
  c[id.y * sizes.columns + id.x] = sum;
}

const TILE = 16u;
var<workgroup> tile_a: array<array<f32, TILE>, TILE>;
var<workgroup> tile_b: array<array<f32, TILE>, TILE>;

// A workgroup owns one tile of c. It walks along a and down b a tile at a
// time, so each number is read once for the group, and not once per lane.
@compute @workgroup_size(TILE, TILE)
fn tiled(
  @builtin(global_invocation_id) id: vec3u,
  @builtin(local_invocation_id) lane: vec3u,
) {
  // Lanes past the edge of c cannot return, since they help to load the tiles.
  let row = min(id.y, sizes.rows - 1);
  let column = min(id.x, sizes.columns - 1);
  var sum = 0.0;
  // Plant a bug: make the condition `first + TILE <= sizes.inner`. The verdict
  // still matches, since 16 divides 256, but Try other inputs finds it.
  for (var first = 0u; first < sizes.inner; first += TILE) {
    // The last tile may overhang, and is then filled up with zeros.
    var from_a = 0.0;
    var from_b = 0.0;
    if first + lane.x < sizes.inner {
      from_a = a[row * sizes.inner + first + lane.x];
    }
    if first + lane.y < sizes.inner {
      from_b = b[(first + lane.y) * sizes.columns + column];
    }
    tile_a[lane.y][lane.x] = from_a;
    tile_b[lane.y][lane.x] = from_b;
    workgroupBarrier();

    for (var k = 0u; k < TILE; k++) {
      sum += tile_a[lane.y][k] * tile_b[k][lane.x];
    }
    // No lane may load the next tile while another still reads this one.
    workgroupBarrier();
  }
  if id.x < sizes.columns && id.y < sizes.rows {
    c[id.y * sizes.columns + id.x] = sum;
  }
}
