// Depth conversions, built plainly from MIVisionX's helpers.
// A thread owns one word of the output, and works out each of its bytes on its
// own.

//! pass convert: ceil(outBytes / 4 / 256)
//! pass showBits: ceil(width * height / 4 / 256) if want_bits

import package::lib::dispatch::{Invocation, threadIndex};
import package::vision::convert_bytes::{writeWord, writeBits};

@compute @workgroup_size(256)
fn convert(at: Invocation) {
  writeWord(threadIndex(at, 256u));
}

@compute @workgroup_size(256)
fn showBits(at: Invocation) {
  writeBits(threadIndex(at, 256u));
}
