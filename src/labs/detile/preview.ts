import { valueAt } from '../../core/field';
import { decodeSurface } from '../../core/texels/surface';
import { whiteOfSample, type TexelFormat } from '../../core/texels/texelFormats';

/** Opaque RGBA bytes for a canvas. */
export interface Preview {
  width: number;
  height: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
}

/** Elements in plain rows, as a picture to look at: floats are taken for linear light, and signed values centred on grey. */
export function previewOf(elements: Uint8Array, format: TexelFormat, columns: number, rows: number): Preview {
  const [width, height] = [columns * format.blockWidth, rows * format.blockHeight];
  const planes = decodeSurface(elements, format, width, height);
  const colours = format.samples.filter(({ name }, at) => at === 0 || 'GB'.includes(name)).length;
  const pixels = new Uint8ClampedArray(4 * width * height).fill(255);
  for (let channel = 0; channel < 3; channel++) {
    const source = colours === 1 ? 0 : channel;
    const [plane, sample] = [planes[source], format.samples[source]];
    const white = source < colours ? whiteOfSample(sample, format.codec) : 0;
    for (let texel = 0; texel < width * height; texel++) {
      const share = white && valueAt(plane, texel) / white;
      const shown = !white
        ? 0
        : plane.dtype[0] === 'f'
          ? share ** (1 / 2.2)
          : plane.dtype[0] === 'i'
            ? (share + 1) / 2
            : share;
      pixels[4 * texel + channel] = 255 * shown;
    }
  }
  return { width, height, pixels };
}
