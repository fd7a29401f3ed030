// A patch is 16 bytes of each of 4 rows. Every layout stores it as four runs of 16 bytes, so four
// threads can each load and store a whole vector. Often a run is just a row. Where it is not,
// the four trade bytes through workgroup memory.
//
// A byte's index in a patch has six bits. As plain rows, bits 0 to 3 count along the row and
// bits 4 and 5 count rows. As stored, the same bits come in another order.

// Octal digit i, from the right, is the bit of the plain index that is bit i of the stored one.
// As an override it is a constant to the compiler, which folds the loops below away.
override patchOrder: u32;
override runsAreRows = patchOrder == 0x2c688u; // octal 543210
override wordsStayWhole = (patchOrder & 63u) == 8u;

// A workgroup has ACROSS × DOWN threads, and each moves EACH vectors, ACROSS apart.
const ACROSS = 8u;
const DOWN = 16u;
const EACH = 2u;

// Takes a stored index to its plain one, or back.
fn reorder(index: u32, toPlain: bool) -> u32 {
  var result = 0u;
  for (var stored = 0u; stored < 6u; stored++) {
    let plain = (patchOrder >> (3u * stored)) & 7u;
    result |= ((index >> select(plain, stored, toPlain)) & 1u) << select(stored, plain, toPlain);
  }
  return result;
}

// The byte and the row, in its patch, at which a stored run starts.
fn runStart(run: u32) -> vec2u {
  let plain = reorder(16u * run, true);
  return vec2u(plain % 16u, plain / 16u);
}

// Word i of all threads lies together, which keeps their accesses in different banks.
var<workgroup> traded: array<array<u32, ACROSS * DOWN>, 4 * EACH>;

// Thread y % 4 of a patch hands in that run and gets that row, or the other way round.
fn trade(given: array<vec4u, EACH>, thread: vec2u, toRows: bool) -> array<vec4u, EACH> {
  if runsAreRows { return given; }
  for (var i = 0u; i < 4u * EACH; i++) { traded[i][thread.y * ACROSS + thread.x] = given[i / 4u][i % 4u]; }
  workgroupBarrier();

  var result: array<vec4u, EACH>;
  let first = reorder(16u * (thread.y % 4u), !toRows);
  for (var i = 0u; i < 4u * EACH; i++) {
    for (var byte = 0u; byte < 4u; byte++) {
      let source = first | reorder(i % 4u * 4u + byte, !toRows);
      let owner = ((thread.y & ~3u) + source / 16u) * ACROSS + thread.x;
      let word = traded[(i & ~3u) + source / 4u % 4u][owner];
      if wordsStayWhole {
        result[i / 4u][i % 4u] = word;
      } else {
        result[i / 4u][i % 4u] |= ((word >> (source % 4u * 8u)) & 0xffu) << (8u * byte);
      }
    }
  }
  return result;
}
