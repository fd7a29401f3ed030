// Colours a panel's pixels from the field's own buffer.

// pictureUniforms.ts writes these, in this order.
struct Look {
  origin: vec2f, // the texel at the canvas's corner
  texelsPerPixel: f32,
  pixelRatio: f32,
  range: vec2f,
  manualRange: u32,
  reversed: u32,
  colourChannels: vec3u,
  linear: u32,
  blocks: vec3u, // width, height, and the rows after which they start afresh
  arrows: u32,
  palette: array<vec4f, 9>,
  kindColours: array<vec4f, 5>,
}

@group(0) @binding(2) var<storage> automaticRange: vec2f;
@group(0) @binding(3) var<uniform> look: Look;

@vertex
fn cover(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
  return vec4f(vec2f(vec2u(corner & 1u, corner >> 1u)) * 4.0 - 1.0, 0.0, 1.0);
}

fn range() -> vec2f {
  return select(automaticRange, look.range, look.manualRange != 0u);
}

fn shareOfRange(value: vec3f) -> vec3f {
  let span = range().y * 0.5 - range().x * 0.5; // halved, so that the widest range does not overflow
  return saturate(select((value * 0.5 - range().x * 0.5) / span, step(range().yyy, value), span == 0.0));
}

fn encodeSrgb(light: vec3f) -> vec3f {
  return select(1.055 * pow(max(light, vec3f(0.003)), vec3f(1.0 / 2.4)) - 0.055, 12.92 * light, light < vec3f(0.0031308));
}

var<private> onScreen: vec2u; // this pixel, in CSS pixels

// Stripes tell the kinds from each other, and from the ramps, without hue: NaN's are level, +∞'s rise and −∞'s fall.
fn colourOfKind(kind: u32) -> vec3f {
  let across = array(1u, onScreen.y, onScreen.x + onScreen.y, onScreen.x + 5u * onScreen.y, 1u)[kind];
  return look.kindColours[kind].rgb * select(1.0, 0.55, across % 6u == 0u);
}

// A vector's direction, with a length from 0 to 1 that gives short vectors more than their share.
fn onWheel(vector: vec2f) -> vec2f {
  let safe = clamp(vector, vec2f(-1e18), vec2f(1e18));
  let size = length(safe);
  return select(safe / size * sqrt(shareOfRange(vec3f(size)).x), vec2f(), size == 0.0);
}

fn colourOf(texel: vec2u) -> vec3f {
  if meaning == COLOUR {
    let red = loadChannel(texel, look.colourChannels.r);
    let green = loadChannel(texel, look.colourChannels.g);
    let blue = loadChannel(texel, look.colourChannels.b);
    let kind = max(red.kind, max(green.kind, blue.kind));
    let share = shareOfRange(vec3f(red.number.x, green.number.x, blue.number.x));
    return select(select(share, encodeSrgb(share), look.linear != 0u), colourOfKind(kind), kind != ORDINARY);
  }
  let value = loadValue(texel);
  if value.kind != ORDINARY { return colourOfKind(value.kind); }
  if meaning == CATEGORY { return look.palette[min(u32(abs(value.number.x)), 8u)].rgb; }
  if meaning == VECTOR {
    let spoke = onWheel(value.number);
    if all(spoke == vec2f()) { return look.palette[8].rgb; }
    // WGSL promises nothing of atan2 at a zero, and some drivers turn (5, -0) half way round.
    let turn = acos(clamp(spoke.x / max(length(spoke), 1e-18), -1.0, 1.0)) / radians(45.0);
    let eighths = select(turn, 8.0 - turn, spoke.y < 0.0);
    let rim = mix(look.palette[u32(eighths) % 8u].rgb, look.palette[(u32(eighths) + 1u) % 8u].rgb, fract(eighths));
    return mix(look.palette[8].rgb, rim, length(spoke));
  }
  let share = shareOfRange(value.number.xxx).x;
  let stop = 8.0 * select(share, 1.0 - share, look.reversed != 0u);
  return mix(look.palette[u32(stop)].rgb, look.palette[min(u32(stop) + 1u, 8u)].rgb, fract(stop));
}

// Zoomed out, a pixel covers many texels. It leans from their mean towards the one that stands
// out, so that a one-texel wire stays visible.
fn colourUnder(position: vec2f) -> vec3f {
  let reach = select(0.0, 0.5 * look.texelsPerPixel, look.texelsPerPixel > 1.0);
  let limit = vec2f(picture.size - 1u);
  let first = vec2u(clamp(floor(position - max(reach - 0.5, 0.0)), vec2f(), limit));
  let last = max(first, vec2u(clamp(floor(position + reach - 0.5), vec2f(), limit)));
  let stride = 1u + u32(look.texelsPerPixel / 24.0);
  var sum = vec4f();
  var one = vec3f();
  var other = vec3f();
  for (var y = first.y; y <= last.y; y += stride) {
    for (var x = first.x; x <= last.x; x += stride) {
      let colour = colourOf(vec2u(x, y));
      if sum.w == 0.0 { one = colour; other = colour; }
      if distance(colour, one) > distance(other, one) { other = colour; }
      sum += vec4f(colour, 1.0);
    }
  }
  let mean = sum.rgb / sum.w;
  if meaning == COLOUR { return mean; }
  let apart = vec2f(distance(one, mean), distance(other, mean));
  let lean = 0.8 * abs(apart.x - apart.y) / max(max(apart.x, apart.y), 1e-6);
  return mix(mean, select(one, other, apart.y > apart.x), lean);
}

fn distanceToStroke(point: vec2f, start: vec2f, end: vec2f) -> f32 {
  let along = saturate(dot(point - start, end - start) / dot(end - start, end - start));
  return distance(point, mix(start, end, along));
}

// How much of this pixel an arrow covers. Arrows stand on a grid of texels, 26 to 52 CSS pixels apart.
fn arrowCover(position: vec2f) -> f32 {
  let cell = exp2(ceil(log2(26.0 * look.pixelRatio * look.texelsPerPixel)));
  if cell < 1.0 { return 0.0; } // the cells show their numbers by now
  let middle = (floor(position / cell) + 0.5) * cell;
  if any(middle >= vec2f(picture.size)) { return 0.0; }
  let value = loadValue(vec2u(middle));
  let tip = onWheel(value.number) * 0.42 * cell / look.texelsPerPixel;
  if value.kind != ORDINARY || length(tip) < 1.5 * look.pixelRatio { return 0.0; }
  let point = (position - middle) / look.texelsPerPixel;
  let back = -normalize(tip) * min(4.5 * look.pixelRatio, length(tip));
  let side = vec2f(-back.y, back.x) * 0.6;
  let head = min(distanceToStroke(point, tip, tip + back + side), distanceToStroke(point, tip, tip + back - side));
  return saturate(0.5 * look.pixelRatio + 0.5 - min(head, distanceToStroke(point, -tip, tip)));
}

// Whether this pixel is on the top or left edge of a cell, for cells at least `least` pixels across.
fn onEdge(position: vec2f, cell: vec2f, least: f32) -> bool {
  let roomy = cell / look.texelsPerPixel >= vec2f(least * look.pixelRatio);
  return any(roomy & (position % cell < vec2f(look.texelsPerPixel * look.pixelRatio)));
}

@fragment
fn paint(@builtin(position) pixel: vec4f) -> @location(0) vec4f {
  onScreen = vec2u(pixel.xy / look.pixelRatio);
  let position = look.origin + pixel.xy * look.texelsPerPixel;
  if any(position < vec2f()) || any(position >= vec2f(picture.size)) { return vec4f(); }
  if addressOf(vec2u(position), picture.channels) > picture.byteLength { return vec4f(); }

  var colour = colourUnder(position);
  if onEdge(position, vec2f(1.0), 16.0) { colour = mix(colour, vec3f(0.5), 0.3); }
  if look.blocks.x != 0u && onEdge(vec2f(position.x, position.y % f32(look.blocks.z)), vec2f(look.blocks.xy), 5.0) {
    colour = mix(colour, vec3f(1.0), 0.85);
  }
  if meaning == VECTOR && look.arrows != 0u {
    colour = mix(colour, select(vec3f(1.0), vec3f(0.05), colour.g + colour.r > 1.05), 0.8 * arrowCover(position));
  }
  return vec4f(colour, 1.0);
}
