// The memory floor: every byte is read once and written once.

//! pass copy: ceil(vectors / 256)

struct Params { vectors: u32 }

@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> in_bytes: array<vec4u>;
@group(0) @binding(2) var<storage, read_write> out_bytes: array<vec4u>;

@compute @workgroup_size(256)
fn copy(@builtin(global_invocation_id) id: vec3u, @builtin(num_workgroups) groups: vec3u) {
  let index = id.y * groups.x * 256u + id.x;
  if index < params.vectors { out_bytes[index] = in_bytes[index]; }
}
