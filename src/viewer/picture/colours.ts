/**
 * Viridis (van der Walt and Smith, CC0), which stays ordered for colour-blind readers.
 * Its darkest ninth is left off, so that the low end stands out from the sentinel's colour.
 */
export const RAMP = [
  '#482878',
  '#3e4989',
  '#31688e',
  '#26828e',
  '#1f9e89',
  '#35b779',
  '#6ece58',
  '#b5de2b',
  '#fde725',
];

/** Blue below zero and orange above, lighter with size. */
export const DIVERGING = [
  '#b8e2ff',
  '#6db4f2',
  '#3a7fcc',
  '#32517f',
  '#383a40',
  '#7d4a26',
  '#c26a1d',
  '#f09a3e',
  '#ffd699',
];

/** A background, then Okabe and Ito's colours; the last stands for every value from 8 up. */
export const CATEGORIES = [
  '#1b1d23',
  '#f0c419',
  '#56b4e9',
  '#f4f4f4',
  '#009e73',
  '#d55e00',
  '#0072b2',
  '#cc79a7',
  '#999999',
];

/** By the kinds in texels.wgsl. No ramp or wheel comes near these colours. */
export const KINDS = [
  { label: '', colour: '#000000' },
  { label: 'NaN', colour: '#ff00ff' },
  { label: '+∞', colour: '#ffffff' },
  { label: '−∞', colour: '#00ffff' },
  { label: '', colour: '#12151d' },
];

/** In Oklab. Hue is the direction, so length shows as lightness even to a reader who cannot tell hues. */
export const WHEEL = { centreLightness: 0.4, rimLightness: 0.82, rimChroma: 0.17 };

export function toRgba(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255).concat(1);
}
