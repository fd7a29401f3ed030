// A patch is 16 bytes of each of 4 rows. Every layout stores it as four runs of
// 16 bytes, so it can be loaded and stored as whole vectors on both sides, and
// shuffled in between. Often a run is just a row.
//
// A byte's index in a patch has six bits. As plain rows, bits 0 to 3 count
// along the row and bits 4 and 5 count rows. As stored, the same bits come in
// another order.

// Octal digit i, from the right, is the bit of the plain index that is bit i of
// the stored one. As an override it is a constant to the compiler, which folds
// the loops below away.
override patchOrder: u32;
// The PS2 also exchanges each pair of words in a patch's two lower rows.
override twisted: bool;

alias Patch = array<vec4u, 4>;

// Takes a stored index to its plain one, or back.
fn reorder(index: u32, toPlain: bool) -> u32 {
  var result = 0u;
  for (var stored = 0u; stored < 6u; stored++) {
    let plain = (patchOrder >> (3u * stored)) & 7u;
    result |= ((index >> select(plain, stored, toPlain)) & 1u) <<
      select(stored, plain, toPlain);
  }
  return result;
}

// The byte and the row, in its patch, at which a stored run starts.
fn runStart(run: u32) -> vec2u {
  let plain = reorder(16u * run, true);
  return vec2u(plain % 16u, plain / 16u);
}

// Byte `index` of the shuffled patch, in its place in a word.
fn byteOf(given: Patch, index: u32, toRows: bool) -> u32 {
  let source = reorder(index, !toRows);
  let word = given[source / 16u][source / 4u % 4u];
  return ((word >> (source % 4u * 8u)) & 0xffu) << (index % 4u * 8u);
}

fn wordOf(given: Patch, first: u32, toRows: bool) -> u32 {
  return byteOf(given, first, toRows) | byteOf(given, first + 1u, toRows) |
    byteOf(given, first + 2u, toRows) | byteOf(given, first + 3u, toRows);
}

fn vectorOf(given: Patch, first: u32, toRows: bool) -> vec4u {
  return vec4u(wordOf(given, first, toRows), wordOf(given, first + 4u, toRows),
    wordOf(given, first + 8u, toRows), wordOf(given, first + 12u, toRows));
}

fn twist(rows: Patch) -> Patch {
  if twisted { return Patch(rows[0], rows[1], rows[2].yxwz, rows[3].yxwz); }
  return rows;
}

fn reorderAll(given: Patch, toRows: bool) -> Patch {
  return Patch(vectorOf(given, 0u, toRows), vectorOf(given, 16u, toRows),
    vectorOf(given, 32u, toRows), vectorOf(given, 48u, toRows));
}

// Turns a patch's runs into its rows, or back. Every index is a constant, so
// this all happens in registers.
fn shuffle(given: Patch, toRows: bool) -> Patch {
  if patchOrder == 0x2c688u { return given; } // octal 543210
  if toRows { return twist(reorderAll(given, true)); }
  return reorderAll(twist(given), false);
}
