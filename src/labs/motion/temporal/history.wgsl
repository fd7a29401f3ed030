// Where a pixel was in the last frame. Both temporal programs end with this.

struct Past {
  position: vec2f, // in pixels
  usable: bool,
}

// NaN and infinity are told by their bits. They, and a vector that leaves the
// screen, reject history.
fn pastOf(centre: vec2f, size: vec2f, motionBits: u32) -> Past {
  let finite = (motionBits & 0x7c00u) != 0x7c00u &&
    (motionBits & 0x7c000000u) != 0x7c000000u;
  let position =
    centre + unpack2x16float(select(0u, motionBits, finite)) * size;
  return Past(
    position, finite && all(position >= vec2f()) && all(position <= size),
  );
}
