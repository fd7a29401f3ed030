import type { Meaning } from '../../core/panels';

// colours.test.ts holds each of these apart for readers with protanopia, deuteranopia or tritanopia.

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

/** A background, then colours after Okabe and Ito's, moved further apart. The last stands for every value from 8 up. */
export const CATEGORIES = [
  '#1b1d23',
  '#f0c419',
  '#56b4e9',
  '#f4f4f4',
  '#188c59',
  '#e8200c',
  '#1a52b3',
  '#ab6f93',
  '#a3b2a0',
];

/**
 * The rim, clockwise from the right, then the centre. A colour-blind reader has lightness and one axis of hue,
 * so lightness runs across the wheel, and blue against orange at right angles to that.
 */
export const WHEEL = [
  '#109cff',
  '#3759d8',
  '#5a0a72',
  '#af332f',
  '#e76d27',
  '#ffd62f',
  '#e9f9ca',
  '#93fbf8',
  '#777777',
];

/** By the kinds in texels.wgsl. `stripes` is the direction across those that paint.wgsl draws, as CSS gives it. */
export const KINDS = [
  { label: '', colour: '#000000' },
  { label: 'NaN', colour: '#ff00ff', stripes: '0deg' },
  { label: '+∞', colour: '#ffffff', stripes: '135deg' },
  { label: '−∞', colour: '#00ffff', stripes: '45deg' },
  { label: '', colour: '#12151d' },
];

/** Nine colours, which paint.wgsl reads in the meaning's own way. */
export function paletteOf(meaning: Meaning): string[] {
  if (meaning.kind === 'scalar') return meaning.diverging ? DIVERGING : RAMP;
  return meaning.kind === 'vector' ? WHEEL : CATEGORIES;
}

export function toRgba(colour: string): number[] {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255).concat(1);
}
