// Asks the driver to do arithmetic whose result WGSL leaves open. Every operand comes from memory,
// and the two multiply-adds have a pass each, so that the compiler can neither fold nor share them.

//! pass fused: ceil(count / 64)
//! pass multiplyAdd: ceil(count / 64)
//! pass quotients: ceil(count / 64)
//! pass edges: 1

struct Params { count: u32 }
struct Operands { a: f32, b: f32, c: f32 }
struct Edges { nan: f32, subnormal: f32, pastHalf: f32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_operands: array<Operands>;
@group(0) @binding(2) var<storage> in_edges: Edges;
@group(0) @binding(3) var<storage, read_write> out_fma: array<f32>;
@group(0) @binding(4) var<storage, read_write> out_multiplyAdd: array<f32>;
@group(0) @binding(5) var<storage, read_write> out_reciprocal: array<f32>;
@group(0) @binding(6) var<storage, read_write> out_quotient: array<f32>;
@group(0) @binding(7) var<storage, read_write> out_root: array<f32>;
@group(0) @binding(8) var<storage, read_write> out_edges: array<u32>;

@compute @workgroup_size(64)
fn fused(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.count { return; }
  let given = in_operands[id.x];
  out_fma[id.x] = fma(given.a, given.b, given.c);
}

@compute @workgroup_size(64)
fn multiplyAdd(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.count { return; }
  let given = in_operands[id.x];
  out_multiplyAdd[id.x] = given.a * given.b + given.c;
}

@compute @workgroup_size(64)
fn quotients(@builtin(global_invocation_id) id: vec3u) {
  if id.x >= params.count { return; }
  let given = in_operands[id.x];
  out_reciprocal[id.x] = 1.0 / given.a;
  out_quotient[id.x] = given.a / given.b;
  out_root[id.x] = sqrt(given.a);
}

@compute @workgroup_size(1)
fn edges() {
  let nan = in_edges.nan;
  out_edges[0] = u32(nan != nan);
  out_edges[1] = u32(in_edges.subnormal > 0.0);
  out_edges[2] = pack2x16float(vec2f(in_edges.pastHalf, 0.0)) & 0xffffu;
}
