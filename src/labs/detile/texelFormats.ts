import { dtypes, type Dtype } from '../../core/field';
import type { Meaning } from '../../core/panels';
import { canEncode } from '../../core/texels/surface';
import { dtypeOfSample, texelFormats, whiteOfSample } from '../../core/texels/texelFormats';
import type { DetileParams } from './params';

/** The formats whose size an element can have. */
export const showableFormats = Object.keys(texelFormats).filter(
  (name) =>
    Number.isInteger(Math.log2(texelFormats[name].bytes)) &&
    name !== 'bc1rgb' &&
    canEncode(texelFormats[name]),
);

const USUAL: Record<number, string> = { 1: 'r8', 2: 'r16', 4: 'rgba8', 8: 'rgba16f', 16: 'rgba32f' };
const USUAL_BLOCK: Record<number, string | undefined> = { 8: 'bc1', 16: 'bc3' };

/** The format of an element: the chosen one if it has the element's size, and else the usual one of that size. */
export function formatNameOf({ showAs, bytesPerElement, elementWidth, elementHeight }: DetileParams): string {
  if (texelFormats[showAs]?.bytes === bytesPerElement) return showAs;
  return (
    (elementWidth === 4 && elementHeight === 4 && USUAL_BLOCK[bytesPerElement]) || USUAL[bytesPerElement]
  );
}

/** How a panel reads elements. Packed and compressed ones are bytes to it, and a view `decodes` them on top. */
export function displayOf(params: DetileParams): {
  dtype: Dtype;
  count: number;
  meaning: Meaning;
  decodes: boolean;
} {
  const label = formatNameOf(params);
  const { samples, codec } = texelFormats[label];
  const [first] = samples;
  const decodes =
    Boolean(codec) || samples.some(({ bits }) => bits !== first.bits || bits % 8 > 0 || bits === 24);
  const dtype = decodes ? 'u8' : dtypeOfSample(first);
  const count = params.bytesPerElement / dtypes[dtype].bytes;
  const places = decodes ? [0, 1, count > 2 ? 2 : 1] : samples.map(({ offset, bits }) => offset / bits);
  const [red, green = red, blue = green] = places;
  const white = decodes ? 255 : whiteOfSample(first);
  const linear = dtypes[dtype].kind === 'float';
  return {
    dtype,
    count,
    decodes,
    meaning: { kind: 'colour', channels: [red, green, blue], white, label, linear },
  };
}
