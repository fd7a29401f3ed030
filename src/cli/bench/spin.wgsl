// A chain of steps that each wait for the last and touch no memory, so its time follows the clock alone.

//! pass spin: 64

@group(0) @binding(0) var<storage, read_write> out_words: array<u32>;

@compute @workgroup_size(32)
fn spin(@builtin(global_invocation_id) id: vec3u) {
  var word = id.x;
  for (var turn = 0u; turn < 16384u; turn++) { word = (word ^ (word >> 15u)) * 0x85ebca6bu + turn; }
  out_words[id.x] = word;
}
