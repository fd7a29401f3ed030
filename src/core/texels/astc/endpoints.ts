import { clampToByte } from '../block';

// ASTC's colour endpoint modes. Each turns two to eight numbers into a pair of RGBA colours.

/** What an illegal block decodes to, as does an HDR one in the LDR profile. */
export const ERROR_COLOUR = [255, 0, 255, 255];

export function valueCountOf(endpointMode: number): number {
  return 2 * (endpointMode >> 2) + 2;
}

/** One partition's numbers as they are worked on. Even places are the first colour's, and odd ones the second's. */
const v = new Int32Array(8);

function setColour(
  ends: Int32Array,
  at: number,
  red: number,
  green: number,
  blue: number,
  alpha: number,
): void {
  ends[at] = clampToByte(red);
  ends[at + 1] = clampToByte(green);
  ends[at + 2] = clampToByte(blue);
  ends[at + 3] = clampToByte(alpha);
}

/** Turns pairs of a base and an offset into pairs of values. The offset lends its top bit to the base. */
function applyOffsets(count: number): void {
  for (let at = 0; at < count; at += 2) {
    v[at] = (v[at] >> 1) | (v[at + 1] & 0x80);
    v[at + 1] = v[at] + ((v[at + 1] << 25) >> 26);
  }
}

function setGreys(ends: Int32Array, at: number, hasAlpha: boolean): void {
  for (let end = 0; end < 2; end++)
    setColour(ends, at + 4 * end, v[end], v[end], v[end], hasAlpha ? v[2 + end] : 255);
}

/** Storing the brighter colour first means "blue contraction": red and green are then averaged with blue. */
function setColours(ends: Int32Array, at: number): void {
  const contracted = v[1] + v[3] + v[5] < v[0] + v[2] + v[4];
  for (let end = 0; end < 2; end++) {
    const blue = v[4 + end];
    if (contracted)
      setColour(ends, at + 4 - 4 * end, (v[end] + blue) >> 1, (v[2 + end] + blue) >> 1, blue, v[6 + end]);
    else setColour(ends, at + 4 * end, v[end], v[2 + end], blue, v[6 + end]);
  }
}

/** Writes two colours to `ends` from `at` on, out of the numbers in `values` from `first` on. */
export function decodeEndpoints(
  mode: number,
  values: Int32Array,
  first: number,
  ends: Int32Array,
  at: number,
): void {
  const count = valueCountOf(mode);
  // Alpha is opaque in the modes that do not store it.
  for (let place = 0; place < 8; place++) v[place] = place < count ? values[first + place] : 255;
  switch (mode) {
    case 0: // Grey
    case 4: // Grey and alpha
      return setGreys(ends, at, mode === 4);
    case 1: // Grey, as a base and an offset
      v[0] = (v[0] >> 2) | (v[1] & 0xc0);
      v[1] = v[0] + (v[1] & 0x3f);
      return setGreys(ends, at, false);
    case 5: // Grey and alpha, as bases and offsets
      applyOffsets(count);
      return setGreys(ends, at, true);
    case 6: // RGB and a scale
    case 10: // The same, and two alphas
      setColour(ends, at, (v[0] * v[3]) >> 8, (v[1] * v[3]) >> 8, (v[2] * v[3]) >> 8, v[4]);
      return setColour(ends, at + 4, v[0], v[1], v[2], v[5]);
    case 8: // RGB
    case 12: // RGBA
      return setColours(ends, at);
    case 9: // RGB, as bases and offsets
    case 13: // RGBA, as bases and offsets
      applyOffsets(count);
      return setColours(ends, at);
    default: // HDR
      ends.set(ERROR_COLOUR, at);
      ends.set(ERROR_COLOUR, at + 4);
  }
}
