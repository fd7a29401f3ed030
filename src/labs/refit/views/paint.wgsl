// Turns what `trace` found into a picture or a heat map, and outlines boxes
// over it.

struct Look {
  eye: vec3f,
  firstVertex: u32,
  forward: vec3f,
  trianglesEach: u32,
  right: vec3f,
  // The steps at the top of the ramp.
  hottest: f32,
  up: vec3f,
  rays: vec2u,
  canvas: vec2f,
  ramp: array<vec4f, 9>,
}

// With `slot` at -1, the exact box of `node`. Otherwise the bytes of that slot
// of it.
struct Outline { node: u32, slot: i32, colour: u32 }

@group(0) @binding(0) var<uniform> look: Look;
@group(0) @binding(1) var<storage> hitT: array<f32>;
@group(0) @binding(2) var<storage> hitPrim: array<i32>;
@group(0) @binding(3) var<storage> steps: array<u32>;
@group(0) @binding(4) var<storage> poses: array<f32>;
@group(0) @binding(5) var<storage> corners: array<u32>;
@group(0) @binding(6) var<storage> outlines: array<Outline>;
@group(0) @binding(7) var<storage> nodeBounds: array<f32>;
@group(0) @binding(8) var<storage> quantOrigin: array<f32>;
@group(0) @binding(9) var<storage> quantExp: array<i32>;
@group(0) @binding(10) var<storage> quantBoxes: array<u32>;

fn rayAt(position: vec4f) -> u32 {
  let ray = vec2u(position.xy / look.canvas * vec2f(look.rays));
  return ray.y * look.rays.x + ray.x;
}

@vertex
fn cover(@builtin(vertex_index) index: u32) -> @builtin(position) vec4f {
  return vec4(vec2f(vec2(index & 1u, index >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn cornerOf(triangle: u32, corner: u32) -> vec3f {
  let at = 3u * (look.firstVertex + corners[3u * triangle + corner]);
  return vec3(poses[at], poses[at + 1u], poses[at + 2u]);
}

@fragment
fn picture(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let ray = rayAt(position);
  if hitT[ray] <= 0.0 { return vec4(); }
  let triangle = u32(hitPrim[ray]);
  let a = cornerOf(triangle, 0u);
  var normal = normalize(
    cross(
      normalize(cornerOf(triangle, 1u) - a),
      normalize(cornerOf(triangle, 2u) - a),
    ),
  );
  normal = faceForward(normal, a - look.eye, normal);
  let light = normalize(
    0.8 * normalize(look.up) - 0.5 * normalize(look.right) - 0.6 * look.forward,
  );
  let lit = 0.2 + 0.25 * abs(dot(normal, look.forward)) +
    0.6 * max(dot(normal, light), 0.0);
  // A tint for each primitive tells neighbours apart.
  let tint = f32((triangle / look.trianglesEach * 0x9e3779b9u) >> 24u) / 255.0;
  let colour = mix(
    vec3(0.96, 0.74, 0.5),
    vec3(0.62, 0.72, 0.9),
    tint * select(1.0, 0.12, look.trianglesEach == 1u),
  );
  return vec4(min(colour * lit, vec3(1.0)), 1.0);
}

@fragment
fn heat(@builtin(position) position: vec4f) -> @location(0) vec4f {
  let place = 8.0 * min(f32(steps[rayAt(position)]) / look.hottest, 0.9999);
  return mix(look.ramp[u32(place)], look.ramp[u32(place) + 1u], fract(place));
}

struct LinePoint {
  @builtin(position) position: vec4f,
  @location(0) depth: f32,
  @location(1) @interpolate(flat) colour: vec4f,
}

// Side 0 to 2 is the low corner, and 3 to 5 the high one.
fn sideOf(outline: Outline, side: u32) -> f32 {
  if outline.slot < 0 { return nodeBounds[6u * outline.node + side]; }
  let at = 36u * outline.node + 6u * u32(outline.slot) + side;
  let axis = 3u * outline.node + side % 3u;
  let steps = extractBits(quantBoxes[at / 4u], 8u * (at % 4u), 8u);
  return quantOrigin[axis] + ldexp(f32(steps), quantExp[axis] - 8);
}

// 24 points: four edges along each axis, two ends each.
@vertex
fn edges(
  @builtin(vertex_index) index: u32,
  @builtin(instance_index) instance: u32,
) -> LinePoint {
  let outline = outlines[instance];
  if sideOf(outline, 0u) > sideOf(outline, 3u) {
    return LinePoint(vec4(2.0, 2.0, 2.0, 1.0), 0.0, vec4());
  }
  var corner: vec3f;
  for (var turn = 0u; turn < 3u; turn++) {
    let axis = (index / 8u + turn) % 3u;
    corner[axis] = sideOf(outline, axis + 3u * ((index >> turn) & 1u));
  }
  let offset = corner - look.eye;
  let depth = dot(offset, look.forward);
  let across = vec2(
    dot(offset, look.right) / dot(look.right, look.right),
    dot(offset, look.up) / dot(look.up, look.up),
  );
  return LinePoint(
    vec4(across, 0.5 * depth, depth), depth, unpack4x8unorm(outline.colour),
  );
}

// An edge behind a surface is faint.
@fragment
fn line(point: LinePoint) -> @location(0) vec4f {
  let surface = hitT[rayAt(point.position)];
  return vec4(point.colour.rgb, 1.0) * point.colour.a *
    select(1.0, 0.2, surface > 0.0 && surface * 1.002 < point.depth);
}
