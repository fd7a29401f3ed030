// The damage that the original's round trip does, worked out without replaying
// the list.
//
// In a 16-bit channel one byte is the victim and the other the trigger:
//
//     snorm   the low byte goes from 00 to 01 while the high byte is 80
//     half    the high byte gains the quiet bit while the channel is a NaN;
//             if it has no mantissa bit of its own, that needs a low byte other
//             than 00
//
// Only damage since the victim's last write survives. So the question is
// whether the trigger was armed at that write, or by a later one. A channel's
// witness answers it: twice the turn of the write that counts, plus 1 if it
// armed the trigger. atomicMax finds it in any order.

import package::surface::pixel::{
  HALF, SNORM_8, Store, firstByte, landedBytes, surface,
};

const ARMED_LATER = 0xffffffffu;

@group(2) @binding(0) var<storage, read_write> bids__fours: array<vec4u>;
@group(2) @binding(1) var<storage, read_write> witnesses: array<atomic<u32>>;

fn winningBid(index: u32) -> u32 {
  return bids__fours[index / 4u][index % 4u];
}

// The turn of the last store to this byte, or 0.
fn lastWrite(byte: u32) -> u32 {
  if surface.wholeWords != 0u { return winningBid(byte / 4u) / 2u; }
  return winningBid(byte) >> 8u;
}

// The turn of the last store to the pixel that holds this byte, or 0.
fn lastTouch(byte: u32) -> u32 {
  let first = byte - byte % surface.pixelBytes;
  var turn = 0u;
  let step = select(1u, 4u, surface.wholeWords != 0u);
  let end = first + surface.pixelBytes;
  for (var at = first & (0u - step); at < end; at += step) {
    turn = max(turn, lastWrite(at));
  }
  return turn;
}

// Which byte of a channel is the trigger.
fn triggerByte() -> u32 {
  return u32(surface.dataType != HALF);
}

fn arms(value: u32) -> bool {
  return select(
    (value & 0xffu) == 0x80u, (value & 0xffu) != 0u, surface.dataType == HALF,
  );
}

fn recordWitnesses(store: Store, turn: u32) {
  let first = firstByte(store);
  for (var i = (first ^ triggerByte()) & 1u; i < landedBytes(store); i += 2u) {
    let byte = first + i;
    let victim = winningBid(byte ^ 1u);
    let atRisk = select(
      (victim & 0xffu) == 0u,
      (victim & 0x7fu) == 0x7cu,
      surface.dataType == HALF,
    );
    if victim != 0u && !atRisk { continue; }
    let armed = arms(store.value >> (8u * i));
    if turn <= victim >> 8u {
      atomicMax(&witnesses[byte / 2u], 2u * turn + u32(armed));
    } else if armed && (surface.dataType != HALF || turn < lastTouch(byte)) {
      // A snorm is damaged on its way into the image, but a half only when the
      // next store loads it.
      atomicMax(&witnesses[byte / 2u], ARMED_LATER);
    }
  }
}

// With no witness, the trigger is as it was `before` any store.
fn wasArmed(before: u32, byte: u32) -> bool {
  let witness = atomicLoad(&witnesses[byte / 2u]);
  if witness != 0u && surface.wholeWords == 0u { return (witness & 1u) == 1u; }
  return arms(before >> (8u * triggerByte()));
}

// The bits that the channel at this byte gains.
fn damage(code: u32, before: u32, byte: u32) -> u32 {
  if surface.dataType == SNORM_8 {
    return u32(code == 0x80u && lastTouch(byte) != 0u);
  }
  if surface.dataType != HALF {
    return u32(
      (code & 0xffu) == 0u && wasArmed(before, byte) && lastTouch(byte) != 0u,
    );
  }
  let loadedAgain =
    (code & 0x7c00u) == 0x7c00u && lastTouch(byte) > lastWrite(byte + 1u);
  return select(
    0u,
    0x200u,
    loadedAgain && ((code & 0x300u) != 0u || wasArmed(before, byte)),
  );
}

fn damageWord(word: u32, before: u32, byte: u32) -> u32 {
  // Most words hold no code that can be damaged: a half needs all its exponent
  // bits, a snorm a byte of 00 or 80.
  let topHalves = ((word & 0x7c007c00u) + 0x04000400u) & 0x80008000u;
  let emptyBytes = ~((word & 0x7f7f7f7fu) + 0x7f7f7f7fu) & 0x80808080u;
  if select(emptyBytes, topHalves, surface.dataType == HALF) == 0u {
    return word;
  }
  var damaged = word;
  let end = surface.height * surface.rowBytes;
  for (var i = 0u; i < 4u && byte + i < end; i += surface.channelBytes) {
    let code = extractBits(word, 8u * i, 8u * surface.channelBytes);
    damaged |= damage(code, before >> (8u * i), byte + i) << (8u * i);
  }
  return damaged;
}
