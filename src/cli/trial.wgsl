// Work that grows in step with `count`: each thread reads a word, scrambles it and writes it elsewhere.

//! buffer words: u32[count]
//! pass scramble: count / 256

@group(0) @binding(0) var<storage, read_write> words: array<u32>;
@group(0) @binding(1) var<storage, read_write> out_words: array<u32>;

@compute @workgroup_size(256)
fn scramble(@builtin(global_invocation_id) id: vec3u) {
  var word = words[id.x] + id.x;
  for (var turn = 0u; turn < 64u; turn++) {
    word = (word ^ (word >> 15u)) * 0x85ebca6bu;
  }
  out_words[id.x] = word;
}
