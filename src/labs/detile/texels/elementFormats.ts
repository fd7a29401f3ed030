import type { Codec } from '../../../core/texels/block';
import { codecOf } from '../../../core/texels/surface';
import { block, plain, texelFormats, type TexelFormat } from '../../../core/texels/texelFormats';
import { ALL_BITS, elementBitsOf, sizeParams } from '../modes';
import type { DetileParams } from '../params';
import { etc1a4On3ds, etc1On3ds } from './etc1';
import { cmpr, rgb5a3 } from './gameCube';
import { reversed } from './reversed';
import { ps2Rgba8, pspDxt1, pspDxt3, pspDxt5 } from './sony';

/** A format as it lies in plain rows, where a 4-bit element is a whole byte. */
export interface ElementFormat extends TexelFormat {
  nibble?: boolean;
  /** Its one sample is an index into a palette. */
  indexed?: boolean;
  /** Its one sample is both grey and alpha. */
  intensity?: boolean;
}

const RGBA8 = 'R8 G8 B8 A8';
const fields = (layout: string): ElementFormat => plain('unsigned', layout);
const nibble = (name: string): ElementFormat => ({ ...fields(`${name}4 X4`), nibble: true });
const coded = (codec: Codec, bytes: number): ElementFormat => ({ ...fields(RGBA8), codec, bytes });

function bigEndian(layout: string): ElementFormat {
  const format = fields(layout);
  return { ...format, codec: reversed(format.bytes, codecOf(format) as Required<Codec>) };
}

/** Fields are listed from the lowest bit up, and Y is grey. */
const consoleFormats: Record<string, ElementFormat> = {
  index4: { ...nibble('Y'), indexed: true },
  index8: { ...fields('Y8'), indexed: true },
  l4: nibble('Y'),
  a4: nibble('A'),
  l4a4: fields('Y4 A4'),
  a4l4: fields('A4 Y4'),
  a8l8: fields('A8 Y8'),
  gr8: fields('G8 R8'),
  r5g6b5: fields('R5 G6 B5'),
  r5g5b5a1: fields('R5 G5 B5 A1'),
  a1b5g5r5: fields('A1 B5 G5 R5'),
  rgba4: fields('R4 G4 B4 A4'),
  abgr4: fields('A4 B4 G4 R4'),
  argb8: fields('A8 R8 G8 B8'),
  abgr8: fields('A8 B8 G8 R8'),
  'gc-i4': { ...nibble('Y'), intensity: true },
  'gc-i8': { ...fields('Y8'), intensity: true },
  'gc-rgb565': bigEndian('B5 G6 R5'),
  'gc-rgb5a3': coded(rgb5a3, 2),
  'gc-c14x2': { ...bigEndian('Y14 X2'), indexed: true },
  'gc-cmpr': block(cmpr, 8, 'unsigned', RGBA8),
  'ps2-rgba8': coded(ps2Rgba8, 4),
  'psp-dxt1': block(pspDxt1, 8, 'unsigned', RGBA8),
  'psp-dxt3': block(pspDxt3, 16, 'unsigned', RGBA8),
  'psp-dxt5': block(pspDxt5, 16, 'unsigned', RGBA8),
  '3ds-etc1': block(etc1On3ds, 8, 'unsigned', 'R8 G8 B8'),
  '3ds-etc1a4': block(etc1a4On3ds, 16, 'unsigned', RGBA8),
};

export function storedBitsOf({ nibble, bytes }: ElementFormat): number {
  return nibble ? 4 : 8 * bytes;
}

const sharedFormats = Object.entries(texelFormats).filter(
  ([name, format]) => ALL_BITS.includes(storedBitsOf(format)) && name !== 'bc1rgb',
);
/** Programs see a format's position, so the shared formats that came after the consoles' own stay after them. */
const SHARED_BEFORE = sharedFormats.findIndex(([name]) => name === 'astc-12x12') + 1;

/** What `showAs` can be. */
export const elementFormats: Record<string, ElementFormat> = Object.fromEntries(
  sharedFormats.toSpliced(SHARED_BEFORE, 0, ...Object.entries(consoleFormats)),
);

// prettier-ignore
export const PALETTE_FORMATS = [
  'rgba8', 'bgra8', 'bgrx8', 'argb8', 'abgr8', 'ps2-rgba8', 'rgb8', 'bgr8', 'gc-rgb565', 'gc-rgb5a3', 'a8l8',
  'b5g6r5', 'r5g6b5', 'b5g5r5a1', 'r5g5b5a1', 'a1b5g5r5', 'bgra4', 'rgba4', 'abgr4',
];

// prettier-ignore
const USUAL: Record<number, string> = { 4: 'l4', 8: 'r8', 16: 'r16', 24: 'rgb8', 32: 'rgba8', 64: 'rgba16f', 128: 'rgba32f' };
const USUAL_BLOCK: Record<number, string | undefined> = { 64: 'bc1', 128: 'bc3' };

/** The format of an element: the chosen one if it has the element's size, and else the usual one of that size. */
export function formatNameOf(params: DetileParams): string {
  const { showAs, elementWidth, elementHeight } = params;
  const bits = elementBitsOf(params);
  if (showAs !== 'auto' && storedBitsOf(elementFormats[showAs]) === bits) return showAs;
  return (elementWidth === 4 && elementHeight === 4 && USUAL_BLOCK[bits]) || USUAL[bits];
}

export function storedFormatOf(params: DetileParams): ElementFormat {
  return elementFormats[formatNameOf(params)];
}

/** The parameters that describe an element of this format. */
export function elementParams(showAs: string): Partial<DetileParams> {
  const format = elementFormats[showAs];
  const { blockWidth: elementWidth, blockHeight: elementHeight } = format;
  return { showAs, ...sizeParams(storedBitsOf(format)), elementWidth, elementHeight };
}
