/** paramTable.ts has the defaults and ranges, and docs/detile.md the meanings. */
export interface DetileParams {
  console: string;
  direction: 'detile' | 'tile';
  swizzleMode: string;
  gpu: string;
  bytesPerElement: number;
  width: number;
  height: number;
  elementWidth: number;
  elementHeight: number;
  layers: number;
  mipLevels: number;
  mipLevel: number;
  pitch: number;
  byteOffset: number;
  pipeBankXor: number;
  gobsPerBlock: number;
  showAs: string;
  bitsPerElement: number;
  nibbleOrder: 'auto' | 'lowFirst' | 'highFirst';
  byteSwap: 'none' | '8in16' | '8in32' | '16in32';
  packedMips: 'auto' | 'on' | 'off';
  mipOffset: number;
  paletteFormat: string;
  paletteOffset: number;
  paletteOrder: 'linear' | 'csm1';
  flipY: boolean;
}
