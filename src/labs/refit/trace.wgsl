// The plain way to trace: one walk, which needs no stack and so loses no hit in
// a deep tree.

import package::refit::ray::{batch, loadRay, writeHit};
import package::refit::walks::walkByParents;

const RAY_GROUP = 64u;

fn traceRay(index: u32) {
  if index >= batch.rayCount { return; }
  var ray = loadRay(index);
  walkByParents(&ray);
  writeHit(index, ray);
}
