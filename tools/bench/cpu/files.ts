import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { bytesOf, createField, fieldFromBytes, valueAt, type Dtype } from '../../../src/core/field';
import { numberToHalf } from '../../../src/core/half';
import { memo } from '../../../src/core/memo';
import { randomSource } from '../../../src/core/numbers';
import { encodeSurface } from '../../../src/core/texels/surface';
import { texelFormats } from '../../../src/core/texels/texelFormats';
import { joinBytes } from '../../../src/formats/binary';
import { writeDds } from '../../../src/formats/dds';
import { encoderFor } from '../../../src/formats/encode';
import type { Plane } from '../../../src/formats/picture';

// The pictures that the benchmark reads and writes. At full size each is ten copies of one band, 3840 × 2160.

const [WIDTH, BAND] = [3840, 216];
const WHITES: Partial<Record<Dtype, number>> = { u8: 255, u16: 65535 };

export interface BenchmarkFile {
  name: string;
  dtype: Dtype;
  channels: number;
  /** Our own encoder for this extension writes it, unless one of the next two is given. */
  extension: string;
  /** We do not write this kind, so oiiotool does, with these options. */
  oiio?: string[];
  /** One of `texelFormats`, for a DDS. */
  blocks?: string;
  /** What a lossy format may be off by, as a share of white. */
  tolerance?: number;
}

const exr = (compression: string, tolerance = 0): BenchmarkFile => ({
  name: `OpenEXR ${compression.toUpperCase()}`,
  extension: 'exr',
  dtype: 'f16',
  channels: 4,
  oiio: ['--compression', compression],
  tolerance,
});
const bc = (blocks: string, channels: number, dtype: Dtype = 'u8'): BenchmarkFile => ({
  name: `DDS ${blocks.toUpperCase()}`,
  extension: 'dds',
  dtype,
  channels,
  blocks,
  tolerance: 0.04,
});

// prettier-ignore
export const BENCHMARK_FILES: BenchmarkFile[] = [
  { name: 'OpenEXR ZIP', extension: 'exr', dtype: 'f16', channels: 4 },
  ...['none', 'rle', 'zips', 'piz', 'pxr24'].map((compression) => exr(compression)),
  ...['b44', 'b44a', 'dwaa', 'dwab'].map((compression) => exr(compression, 0.02)),
  { name: 'PNG', extension: 'png', dtype: 'u8', channels: 4 },
  { name: 'PNG, 16 bits, mixed filters', extension: 'png', dtype: 'u16', channels: 3, oiio: ['--attrib', 'png:filter', '248', '--compression', 'zip:1'] },
  { name: 'JPEG', extension: 'jpg', dtype: 'u8', channels: 3, tolerance: 0.05 },
  { name: 'TIFF', extension: 'tif', dtype: 'u16', channels: 4 },
  { name: 'TIFF LZW', extension: 'tif', dtype: 'u8', channels: 4, oiio: ['--compression', 'lzw'] },
  { name: 'TIFF ZIP, floats', extension: 'tif', dtype: 'f32', channels: 3, oiio: ['--compression', 'zip:1'] },
  { name: 'TGA', extension: 'tga', dtype: 'u8', channels: 4 },
  { name: 'TGA, runs', extension: 'tga', dtype: 'u8', channels: 3, oiio: ['--compression', 'rle'] },
  { name: 'BMP', extension: 'bmp', dtype: 'u8', channels: 3 },
  { name: 'PPM', extension: 'ppm', dtype: 'u16', channels: 3 },
  { name: 'DDS', extension: 'dds', dtype: 'f16', channels: 4 },
  bc('bc1', 4), bc('bc2', 4), bc('bc3', 4), bc('bc4', 1), bc('bc5', 2), bc('bc6h', 3, 'f16'), bc('bc7', 4),
  { name: 'KTX2', extension: 'ktx2', dtype: 'f16', channels: 4 },
  { name: 'Radiance HDR', extension: 'hdr', dtype: 'f32', channels: 3, tolerance: 0.004 },
  { name: 'PFM', extension: 'pfm', dtype: 'f32', channels: 3 },
  { name: '.flo', extension: 'flo', dtype: 'f32', channels: 2 },
  { name: '.npy', extension: 'npy', dtype: 'f32', channels: 2 },
  { name: '.npz', extension: 'npz', dtype: 'f32', channels: 2 },
];

export const hasOiiotool = memo(() => !spawnSync('oiiotool', ['--version']).error);

export function canMake({ oiio }: BenchmarkFile): boolean {
  return !oiio || hasOiiotool();
}

export const scratchFolder = memo(() => {
  const path = mkdtempSync(join(tmpdir(), 'texelscope-'));
  process.on('exit', () => rmSync(path, { recursive: true }));
  return path;
});

const bandsAt = (scale: number) => Math.round(10 * scale);
const repeated = (bytes: Uint8Array, scale: number) => joinBytes(Array(bandsAt(scale)).fill(bytes));

export function sizeAt(scale: number): string {
  return `${WIDTH}×${BAND * bandsAt(scale)}`;
}

/** Waves with a little grain, which compress about as a render does. */
const bandOf = memo((dtype: Dtype): Plane[] => {
  const random = randomSource(1);
  const white = WHITES[dtype];
  return ['R', 'G', 'B', 'A'].map((name, channel) => {
    const field = createField(dtype, [BAND, WIDTH]);
    for (let at = 0; at < field.data.length; at++) {
      const phase = (at % WIDTH) / 90 + (2 * Math.PI * at) / field.data.length + channel;
      const value = name === 'A' ? 1 : 0.5 + 0.4 * Math.sin(phase) + random() / 100;
      field.data[at] = dtype === 'f16' ? numberToHalf(value) : value * (white ?? 1);
    }
    return { name, white, field };
  });
}, 4);

export function planesAt({ dtype, channels }: BenchmarkFile, scale: number): Plane[] {
  return bandOf(dtype)
    .slice(0, channels)
    .map(({ field, ...channel }) => ({
      ...channel,
      field: fieldFromBytes(dtype, [BAND * bandsAt(scale), WIDTH], repeated(bytesOf(field), scale)),
    }));
}

const blocksOfBand = memo((file: BenchmarkFile) =>
  encodeSurface(
    planesAt(file, 0.1).map(({ field }) => field),
    texelFormats[file.blocks!],
  ),
);

export async function makeFile(file: BenchmarkFile, scale: number): Promise<Uint8Array> {
  const { extension, oiio, blocks } = file;
  if (blocks) return writeDds(blocks, WIDTH, BAND * bandsAt(scale), 1, repeated(blocksOfBand(file), scale));
  const encode = await encoderFor(oiio ? '.tif' : `.${extension}`);
  const ours = await encode(planesAt(file, scale), () => {});
  if (!oiio) return ours;
  const [from, to] = ['plain.tif', `made.${extension}`].map((name) => join(scratchFolder(), name));
  writeFileSync(from, ours);
  execFileSync('oiiotool', [from, ...oiio, '-o', to]);
  return new Uint8Array(readFileSync(to));
}

/** Whether these are the planes that the file was made of. */
export function holdsPicture(
  planes: Plane[],
  { dtype, channels, tolerance = 0 }: BenchmarkFile,
  scale: number,
): boolean {
  const allowed = tolerance * (WHITES[dtype] ?? 1);
  const holdsBands = ({ field }: Plane, channel: number) => {
    const band = bandOf(dtype)[channel].field;
    for (let at = 0; at < field.data.length; at++)
      if (!(Math.abs(valueAt(field, at) - valueAt(band, at % band.data.length)) <= allowed)) return false;
    return field.data.length === band.data.length * bandsAt(scale);
  };
  return planes.length === channels && planes.every(holdsBands);
}
