// Float operations that WGSL leaves to the driver, done in integers so that
// every GPU agrees: fma() may round twice, sqrt() is inexact, and a test for
// NaN may be optimised away.

fn isNan(value: f32) -> bool {
  return (bitcast<u32>(value) & 0x7fffffffu) > 0x7f800000u;
}

fn isFinite(value: f32) -> bool {
  return (bitcast<u32>(value) & 0x7fffffffu) < 0x7f800000u;
}

// These truncate and saturate, and a NaN gives 0. WGSL's own stop short, at
// 2147483520 and 4294967040.
fn toI32(value: f32) -> i32 {
  let held = select(i32(value), 0x7fffffff, value >= 0x1p31f);
  return select(held, 0, isNan(value));
}

fn toU32(value: f32) -> u32 {
  let held = select(u32(max(value, 0.0)), 0xffffffffu, value >= 0x1p32f);
  return select(held, 0u, isNan(value));
}

// ---- 64-bit unsigned integers, as (low word, high word)

fn wideProduct(a: u32, b: u32) -> vec2u {
  let lowest = (a & 0xffffu) * (b & 0xffffu);
  let middle = (a >> 16u) * (b & 0xffffu) + (lowest >> 16u);
  let other = (a & 0xffffu) * (b >> 16u) + (middle & 0xffffu);
  return vec2u(
    a * b, (a >> 16u) * (b >> 16u) + (middle >> 16u) + (other >> 16u),
  );
}

fn wideSum(a: vec2u, b: vec2u) -> vec2u {
  let sum = a + b;
  return vec2u(sum.x, sum.y + u32(sum.x < a.x));
}

fn wideNegate(a: vec2u) -> vec2u {
  return wideSum(~a, vec2u(1, 0));
}

fn wideAbove(a: vec2u, b: vec2u) -> bool {
  return select(a.y > b.y, a.x > b.x, a.y == b.y);
}

// Shifts right. If any set bit falls off, the lowest bit is set, so a later
// rounding sees no false tie.
fn shiftSticky(a: vec2u, count: u32) -> vec2u {
  let bits = min(count, 63u);
  let words = select(a, vec2u(a.y | u32(a.x != 0u), 0u), bits >= 32u);
  let rest = bits & 31u;
  let spill = (words << vec2u(1)) << vec2u(31u - rest);
  return vec2u(
    (words.x >> rest) | spill.y | u32(spill.x != 0u), words.y >> rest,
  );
}

// ---- Arithmetic, rounded once, to nearest with ties to even

// A finite float's size is digits × 2^exponent, with bit 23 of the digits set.
// Zero has a very low exponent.
struct Parts { digits: u32, exponent: i32 }

fn partsOf(value: f32) -> Parts {
  let size = bitcast<u32>(value) & 0x7fffffffu;
  if size >= 0x800000u {
    return Parts((size & 0x7fffffu) | 0x800000u, i32(size >> 23u) - 150);
  }
  let shift = countLeadingZeros(size) - 8u;
  return Parts(size << shift, select(-149 - i32(shift), -1000, size == 0u));
}

// The bits of the float nearest to digits × 2^exponent. The digits must not be
// 0.
fn roundToFloat(digits: vec2u, exponent: i32) -> u32 {
  let zeros = vec2i(countLeadingZeros(digits));
  let length = select(64 - zeros.y, 32 - zeros.x, digits.y == 0u);
  let lastPlace = max(exponent + length - 24, -149);
  // Keep two bits below the last place: the half, and whether anything follows
  // it.
  let dropped = lastPlace - 2 - exponent;
  let kept = select(
    digits.x << u32(-dropped),
    shiftSticky(digits, u32(dropped)).x,
    dropped >= 0,
  );
  let rounded = (kept + 1u + ((kept >> 2u) & 1u)) >> 2u;
  return min((u32(min(lastPlace + 149, 254)) << 23u) + rounded, 0x7f800000u);
}

fn exactFma(a: f32, b: f32, c: f32) -> f32 {
  let x = partsOf(a);
  let y = partsOf(b);
  let z = partsOf(c);
  // With a factor of 0, infinity or NaN, nothing is rounded.
  if x.digits == 0u || y.digits == 0u || !isFinite(a) || !isFinite(b) {
    return fma(a, b, c);
  }
  if !isFinite(c) { return c; }

  // Both terms start just below bit 62, and the smaller moves down to line up.
  let productExponent = x.exponent + y.exponent - 14;
  let addendExponent = z.exponent - 38;
  let exponent = max(productExponent, addendExponent);
  let product = shiftSticky(
    wideProduct(x.digits << 7u, y.digits << 7u),
    u32(exponent - productExponent),
  );
  let addend =
    shiftSticky(vec2u(0u, z.digits << 6u), u32(exponent - addendExponent));

  let productSign = (bitcast<u32>(a) ^ bitcast<u32>(b)) & 0x80000000u;
  let opposed = productSign != (bitcast<u32>(c) & 0x80000000u);
  let sum = wideSum(product, select(addend, wideNegate(addend), opposed));
  if all(sum == vec2u()) { return 0.0; }
  let flipped = sum.y & 0x80000000u;
  return bitcast<f32>((productSign ^ flipped) |
    roundToFloat(select(sum, wideNegate(sum), flipped != 0u), exponent));
}

// The schoolbook method, a binary digit at a time. `value` must not be
// negative.
fn exactSqrt(value: f32) -> f32 {
  let parts = partsOf(value);
  if parts.digits == 0u || !isFinite(value) { return value; }
  let odd = u32(parts.exponent) & 1u;
  var pending = parts.digits << (6u + odd);
  var root = 0u;
  var remainder = 0u;
  for (var digit = 0; digit < 27; digit++) {
    remainder = (remainder << 2u) | (pending >> 30u);
    pending <<= 2u;
    let trial = (root << 2u) | 1u;
    let fits = remainder >= trial;
    remainder -= select(0u, trial, fits);
    root = (root << 1u) | u32(fits);
  }
  // The digits were moved up 28 places, or 29 to make the exponent even.
  let digits = vec2u((root << 1u) | u32(remainder != 0u), 0u);
  return bitcast<f32>(roundToFloat(digits, (parts.exponent >> 1u) - 15));
}
