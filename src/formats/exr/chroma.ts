import { createField, type Field } from '../../core/field';
import { clamp } from '../../core/numbers';
import { checkPictureSize, type Picture, type Progress } from '../picture';
import { recast, reframe } from '../planes';

// "Luminance/Chroma Images" in the Technical Introduction to OpenEXR: RY is (R − Y) / Y, and BY is (B − Y) / Y.

/** The weights with which OpenEXR fills in a value halfway between two samples, from the nearest pair outwards. */
const TAPS = [0.627123, -0.186077, 0.087929, -0.043159, 0.019597, -0.00754, 0.002128];

/** The x and y of red, green, blue and white. */
const REC_709 = [0.64, 0.33, 0.3, 0.6, 0.15, 0.06, 0.3127, 0.329];

/** Each row of a plane twice as long. */
function widen({ shape: [height, width], data }: Field): Field {
  const result = createField('f32', [height, 2 * width]);
  const reach = TAPS.length;
  const padded = new Float32Array(width + 2 * reach);
  for (let y = 0, to = 0; y < height; y++) {
    const row = data.subarray(y * width, (y + 1) * width);
    padded
      .fill(row[0], 0, reach)
      .fill(row[width - 1], reach + width)
      .set(row, reach);
    for (let x = reach; x < reach + width; x++) {
      let between = 0;
      for (let tap = 0; tap < reach; tap++) between += TAPS[tap] * (padded[x - tap] + padded[x + 1 + tap]);
      result.data[to++] = padded[x];
      result.data[to++] = between;
    }
  }
  return result;
}

/** A plane with twice as many rows. */
function heighten({ shape: [height, width], data }: Field): Field {
  const result = createField('f32', [2 * height, width]);
  const rowAt = (y: number) => data.subarray(clamp(y, 0, height - 1) * width).subarray(0, width);
  for (let y = 0; y < height; y++) {
    result.data.set(rowAt(y), 2 * y * width);
    const between = result.data.subarray((2 * y + 1) * width);
    TAPS.forEach((weight, tap) => {
      const [above, below] = [rowAt(y - tap), rowAt(y + 1 + tap)];
      for (let x = 0; x < width; x++) between[x] += weight * (above[x] + below[x]);
    });
  }
  return result;
}

/** Chroma at the size of the luminance. */
function fullSize(chroma: Field, [height, width]: readonly number[]): Field {
  let plane = recast(chroma, 'f32');
  if (2 * plane.shape[0] === height) plane = heighten(plane);
  if (2 * plane.shape[1] === width) plane = widen(plane);
  return repeatSamples(plane, width, height);
}

/** Any other subsampled channel keeps its stored values, each repeated to fill its texels. */
function repeatSamples(plane: Field, width: number, height: number): Field {
  return plane.data.length === width * height ? plane : reframe(plane, { size: [width, height] });
}

/** What red, green and blue add to luminance: the mix of the primaries that makes white. */
function luminanceWeights(chromaticities: number[]): number[] {
  const [red, green, blue, white] = [0, 2, 4, 6].map((at) => chromaticities.slice(at, at + 2));
  const area = ([ax, ay]: number[], [bx, by]: number[], [cx, cy]: number[]) =>
    (bx - ax) * (cy - ay) - (cx - ax) * (by - ay);
  const shares = [
    area(white, green, blue) * red[1],
    area(red, white, blue) * green[1],
    area(red, green, white) * blue[1],
  ];
  return shares.map((share) => share / (shares[0] + shares[1] + shares[2]));
}

/** Red, green and blue, from the planes Y, RY and BY. */
function coloursFromChroma([stored, ...chroma]: Field[], chromaticities = REC_709): Field[] {
  const [ofRed, ofGreen, ofBlue] = luminanceWeights(chromaticities);
  const { shape, data: luminance } = recast(stored, 'f32');
  const [redChroma, blueChroma] = chroma.map((plane) => fullSize(plane, shape).data);
  const colours = [0, 1, 2].map(() => createField('f32', shape));
  const [red, green, blue] = colours.map(({ data }) => data);
  for (let at = 0; at < luminance.length; at++) {
    red[at] = luminance[at] * (1 + redChroma[at]);
    green[at] = luminance[at] * (1 - (ofRed * redChroma[at] + ofBlue * blueChroma[at]) / ofGreen);
    blue[at] = luminance[at] * (1 + blueChroma[at]);
  }
  return colours;
}

const RGB = ['R', 'G', 'B'];
const LUMINANCE_CHROMA = ['Y', 'RY', 'BY'];

function hasChroma(names: string[]): boolean {
  return LUMINANCE_CHROMA.every((name) => names.includes(name)) && !RGB.some((name) => names.includes(name));
}

/** The stored channels, with red, green and blue in place of luminance and chroma. */
export function shownNames(stored: string[]): string[] {
  return hasChroma(stored) ? [...RGB, ...stored.filter((name) => !LUMINANCE_CHROMA.includes(name))] : stored;
}

/** The channels of `shownNames`, all at the picture's size. `readStored` gives stored ones at their own sizes. */
export function withChroma(
  stored: string[],
  readStored: (names: string[], progress?: Progress) => Field[],
  width: number,
  height: number,
  chromaticities?: number[],
): Pick<Picture, 'channels' | 'read'> {
  const names = shownNames(stored);
  const isMixed = (name: string) => !stored.includes(name);
  function read(wanted: number[], progress?: Progress): Field[] {
    const chosen = wanted.map((at) => names[at]);
    const mixes = chosen.some(isMixed);
    if (mixes) checkPictureSize(width, height, 12);
    const needed = [...(mixes ? LUMINANCE_CHROMA : []), ...chosen.filter((name) => !isMixed(name))];
    const fields = readStored(needed, progress);
    const whole = (name: string) => repeatSamples(fields[needed.indexOf(name)], width, height);
    const colours = mixes ? coloursFromChroma([whole('Y'), fields[1], fields[2]], chromaticities) : [];
    return chosen.map((name) => (isMixed(name) ? colours[RGB.indexOf(name)] : whole(name)));
  }
  return { channels: names.map((name) => ({ name })), read };
}
