// Canny edges, built plainly from MIVisionX's helpers: grade every pixel, let
// strong peaks spread along weak ones until nothing changes, and write out the
// strong.

//! let views = want_magnitude || want_phase || want_peaks || want_grades
//! buffer marks: u32[height, width]
//! buffer changed: u32[1]
//! pass findPeaks: ceil(width / 16), ceil(height / 16)
//! pass spread: ceil(width / 16), ceil(height / 16) while changed
//! pass writeEdges: ceil(width * height / 4 / 256)
//! pass showStages: ceil(width * height / 4 / 256) if want_magPhase || views

import package::lib::dispatch::{Invocation, threadIndex};
import package::lib::vision::hip_pack;
import package::vision::canny_stages::{
  params, inside, gradientAt, strengthOf, gradeOf, peakAt, writeStages, WEAK,
  STRONG,
};

@group(0) @binding(7) var<uniform> views: u32;
@group(0) @binding(8) var<storage, read_write> marks: array<atomic<u32>>;
@group(0) @binding(9) var<storage, read_write> changed: atomic<u32>;
@group(0) @binding(10) var<storage, read_write> out_edges: array<u32>;

fn indexOf(at: vec2i) -> u32 {
  return u32(at.y) * params.size.x + u32(at.x);
}

@compute @workgroup_size(16, 16)
fn findPeaks(@builtin(global_invocation_id) id: vec3u) {
  let at = vec2i(id.xy);
  if !inside(at) { return; }
  let gradient = gradientAt(at);
  var grade = gradeOf(strengthOf(gradient));
  if grade != 0u && !peakAt(at, gradient) { grade = 0u; }
  atomicStore(&marks[indexOf(at)], grade);
}

// A strong pixel takes over a weak neighbour and walks on from there. Forks are
// left to later rounds. Threads read marks that others are changing, which is
// safe: a mark only goes from WEAK to STRONG, and rounds go on until none does.
@compute @workgroup_size(16, 16)
fn spread(@builtin(global_invocation_id) id: vec3u) {
  var at = vec2i(id.xy);
  if !inside(at) || atomicLoad(&marks[indexOf(at)]) != STRONG { return; }
  for (var steps = 0; steps < 256; steps++) {
    let here = at;
    for (var i = 0; i < 9; i++) {
      let neighbour = here + vec2i(i % 3, i / 3) - 1;
      if inside(neighbour) && atomicLoad(&marks[indexOf(neighbour)]) == WEAK {
        atomicStore(&marks[indexOf(neighbour)], STRONG);
        at = neighbour;
      }
    }
    if all(at == here) { return; }
    atomicStore(&changed, 1u);
  }
}

@compute @workgroup_size(256)
fn writeEdges(at: Invocation) {
  let word = threadIndex(at, 256u);
  if 4u * word >= params.size.x * params.size.y { return; }
  var lanes: vec4f;
  for (var lane = 0u; lane < 4u; lane++) {
    let pixel = min(4u * word + lane, params.size.x * params.size.y - 1u);
    lanes[lane] = select(0.0, 255.0, atomicLoad(&marks[pixel]) == STRONG);
  }
  out_edges[word] = hip_pack(lanes);
}

@compute @workgroup_size(256)
fn showStages(at: Invocation) {
  writeStages(threadIndex(at, 256u), views != 0u);
}
