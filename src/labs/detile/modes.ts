import { amdLevel } from './layouts/amd';
import type { Level, Surface } from './layouts/level';
import { ps2Level, ps2PagedLevel } from './layouts/ps2';
import { ps4Level } from './layouts/ps4';
import {
  gameCubeLevel,
  intelLevel,
  mortonLevel,
  nintendo3dsLevel,
  plainRows,
  pspLevel,
} from './layouts/simple';
import { tegraLevel } from './layouts/tegra';
import { wiiULevel } from './layouts/wiiU';
import { xbox360Level } from './layouts/xbox360';

type Count = 'mipLevels' | 'layers';

export interface Mode {
  /** Codes below 100 are AMD's gfx10 mode numbers; the rest are our own. */
  code: number;
  /** The sizes that an element can have. */
  bits: number[];
  /** Those of `mipLevels` and `layers` that may be above 1. */
  counts: Count[];
  /** The parameters that only some modes use. */
  uses: ('gpu' | 'pipeBankXor' | 'gobsPerBlock' | 'packedMips' | 'mipOffset')[];
  place: (surface: Surface) => Level;
}

const BYTES = [8, 16, 32, 64, 128];
export const ALL_BITS = [4, 8, 16, 24, 32, 64, 128];
const BOTH: Count[] = ['mipLevels', 'layers'];

function mode(
  code: number,
  place: Mode['place'],
  bits: number[],
  counts: Count[],
  ...uses: Mode['uses']
): Mode {
  return { code, place, bits, counts, uses };
}

const amd = (code: number) => mode(code, amdLevel, BYTES, BOTH, 'gpu');
const amdXor = (code: number) => mode(code, amdLevel, BYTES, BOTH, 'gpu', 'pipeBankXor');

export const modes: Record<string, Mode> = {
  LINEAR: amd(0),
  LINEAR_GENERAL: mode(32, plainRows, ALL_BITS, BOTH),
  '256B_S': amd(1),
  '256B_D': amd(2),
  '4KB_S': amd(5),
  '4KB_D': amd(6),
  '4KB_S_X': amdXor(21),
  '4KB_D_X': amdXor(22),
  '64KB_S': amd(9),
  '64KB_D': amd(10),
  '64KB_S_T': amdXor(17),
  '64KB_D_T': amdXor(18),
  '64KB_Z_X': amdXor(24),
  '64KB_S_X': amdXor(25),
  '64KB_D_X': amdXor(26),
  '64KB_R_X': amdXor(27),
  PS4_1D_THIN: mode(100, ps4Level, BYTES, BOTH),
  TEGRA_BLOCK_LINEAR: mode(101, tegraLevel, BYTES, BOTH, 'gobsPerBlock'),
  INTEL_X: mode(102, intelLevel, BYTES, []),
  INTEL_Y: mode(103, intelLevel, BYTES, []),
  INTEL_4: mode(104, intelLevel, BYTES, []),
  MORTON: mode(105, mortonLevel, ALL_BITS, []),
  MORTON_YX: mode(106, mortonLevel, ALL_BITS, []),
  GAMECUBE: mode(107, gameCubeLevel, [4, 8, 16, 32, 64], ['mipLevels']),
  XBOX360: mode(108, xbox360Level, BYTES, BOTH, 'packedMips', 'mipOffset'),
  PS2_PSMT8: mode(109, ps2Level, [8], []),
  PS2_PSMT4: mode(110, ps2PagedLevel, [4], []),
  PS2_PSMT4_16: mode(111, ps2Level, [4], []),
  PSP: mode(112, pspLevel, [4, 8, 16, 32], []),
  '3DS': mode(113, nintendo3dsLevel, ALL_BITS, ['mipLevels']),
  WIIU_1D_THIN: mode(114, wiiULevel, BYTES, BOTH, 'mipOffset'),
  WIIU_2D_THIN: mode(115, wiiULevel, BYTES, BOTH, 'mipOffset', 'pipeBankXor'),
};

/** What `byteSwap` XORs into a byte's offset in the surface. */
export const SWAP_MASKS = { none: 0, '8in16': 1, '8in32': 3, '16in32': 2 };

export function elementBitsOf(params: { bitsPerElement: number; bytesPerElement: number }): number {
  return params.bitsPerElement || 8 * params.bytesPerElement;
}

/** The parameters that give an element this size. */
export function sizeParams(bits: number): { bitsPerElement: number; bytesPerElement?: number } {
  return BYTES.includes(bits) ? { bitsPerElement: 0, bytesPerElement: bits / 8 } : { bitsPerElement: bits };
}

/** Elements of 4 and 24 bits come in one level and one layer, unless the console itself has them. */
export function allowsMany(count: Count, swizzleMode: string, bits: number): boolean {
  return (
    modes[swizzleMode].counts.includes(count) && (BYTES.includes(bits) || swizzleMode !== 'LINEAR_GENERAL')
  );
}

/** The byte swap that the Xbox 360's games use for elements of this size. */
export function usualSwap(bits: number): keyof typeof SWAP_MASKS {
  return bits < 16 ? 'none' : bits === 32 ? '8in32' : '8in16';
}
