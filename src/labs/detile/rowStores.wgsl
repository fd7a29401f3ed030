// Storing plain rows that start anywhere, as whole aligned vectors.
//
// A thread stores the vectors that start in its patch, and they run on into the
// next one. So a group's last column of patches is only read, and is the next
// group's first.

import package::detile::addresses::{ACROSS, DOWN, params, rowAddress};
import package::detile::elements::plainWord;
import package::detile::shuffle::Patch;
import package::detile::unaligned::bytesFrom;

@group(2) @binding(11) var<storage, read_write> out_linear__rows: array<vec4u>;

var<workgroup> neighbours: array<array<vec4u, ACROSS * DOWN>, 4>;

// `corner` is the group's first patch.
fn storeRowsAnywhere(corner: vec3u, local: vec3u, rows: Patch) {
  let lane = local.y * ACROSS + local.x;
  for (var row = 0u; row < 4u; row++) { neighbours[row][lane] = rows[row]; }
  workgroupBarrier();
  let place = corner + local;
  for (var row = 0u; row < 4u; row++) {
    let start = rowAddress(place, row);
    let skipped = (0u - start) % 16u;
    let vector = bytesFrom(
      rows[row], neighbours[row][(lane + 1u) % (ACROSS * DOWN)], skipped,
    );
    let inRow = 16u * place.x + skipped + 16u <= params.rowBytes &&
      4u * place.y + row < params.rows;
    if inRow && local.x < ACROSS - 1u {
      out_linear__rows[(start + skipped) / 16u] = vector;
    }
  }
}

// The vector in which a row ends also holds the start of the next, so it is
// gathered byte by byte.
fn storeRowEnd(layer: u32, y: u32) {
  let end = (layer * params.rows + y + 1u) * params.rowBytes;
  if y >= params.rows || end % 16u == 0u { return; }
  let first = end / 16u * 4u;
  out_linear__rows[end / 16u] = vec4u(
    plainWord(first), plainWord(first + 1u), plainWord(first + 2u),
    plainWord(first + 3u),
  );
}
