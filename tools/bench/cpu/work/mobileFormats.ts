import type { Field } from '../../../../src/core/field';
import { decodeSurface } from '../../../../src/core/texels/surface';
import { surfaceBytesOf, texelFormats } from '../../../../src/core/texels/texelFormats';
import { joinBytes } from '../../../../src/formats/binary';
import { decodeRandomElements } from '../../../../src/testing/randomElements';
import { cpuWork, type CpuBenchmark } from '../benchmark';

// These formats have no encoder here, so a picture is one row of random legal blocks, repeated.

const [WIDTH, HEIGHT] = [3840, 2160];

async function rowOfBlocks(name: string): Promise<Uint8Array> {
  const format = texelFormats[name];
  const { bytes } = await decodeRandomElements(name);
  const isLegal = (block: Uint8Array) =>
    decodeSurface(block, format, 1, 1)
      .map(({ data }) => data[0])
      .join() !== '255,0,255,255';
  const legal = Array.from({ length: bytes.length / format.bytes }, (_, at) =>
    bytes.subarray(at * format.bytes, (at + 1) * format.bytes),
  ).filter(isLegal);
  const count = surfaceBytesOf(format, WIDTH, 1) / format.bytes;
  return joinBytes(Array.from({ length: count }, (_, at) => legal[at % legal.length]));
}

const repeats = ({ data }: Field, row: Field) =>
  data.every((value, at) => value === row.data[at % row.data.length]);

function decoding(name: string): CpuBenchmark {
  const format = texelFormats[name];
  return {
    name: `decode ${name}`,
    async at(scale) {
      const rows = Math.round((scale * HEIGHT) / format.blockHeight);
      const height = rows * format.blockHeight;
      const row = await rowOfBlocks(name);
      const bytes = joinBytes(Array(rows).fill(row));
      const expected = decodeSurface(row, format, WIDTH, format.blockHeight);
      return cpuWork({
        size: `${WIDTH}×${height}`,
        run: () => decodeSurface(bytes, format, WIDTH, height),
        check: (planes) => planes.every((plane, channel) => repeats(plane, expected[channel])),
      });
    },
  };
}

export const cpu: CpuBenchmark[] = ['etc2-rgba', 'eac-rg11', 'astc-4x4', 'astc-12x12'].map(decoding);
