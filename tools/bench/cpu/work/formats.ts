import { strToU8 } from 'fflate';
import { roughCount } from '../../../../src/core/benchmark';
import { cpuWork, type CpuBenchmark } from '../benchmark';
import { createField } from '../../../../src/core/field';
import { encodeGlb } from '../../../../src/testing/encodeGlb';
import {
  BENCHMARK_FILES,
  canMake,
  holdsPicture,
  makeFile,
  planesAt,
  sizeAt,
  type BenchmarkFile,
} from '../files';
import { decodePicture } from '../../../../src/formats/decode';
import { encoderFor } from '../../../../src/formats/encode';
import { decodeMesh } from '../../../../src/formats/mesh/decodeMesh';
import type { Mesh } from '../../../../src/formats/mesh/mesh';
import { readPlanes } from '../../../../src/formats/picture';

// Each decoder and encoder alone. src/cli/benchmarks.ts times whole conversions beside oiiotool.

const decode = async (bytes: Uint8Array) => readPlanes(await decodePicture(bytes));

function reading(file: BenchmarkFile): CpuBenchmark {
  return {
    name: `read ${file.name}`,
    async at(scale) {
      const bytes = await makeFile(file, scale);
      return cpuWork({
        size: sizeAt(scale),
        run: () => decode(bytes),
        check: (planes) => holdsPicture(planes, file, scale),
      });
    },
  };
}

function writing(file: BenchmarkFile): CpuBenchmark {
  return {
    name: `write ${file.name}`,
    async at(scale) {
      const [planes, encode] = [planesAt(file, scale), await encoderFor(`.${file.extension}`)];
      return cpuWork({
        size: sizeAt(scale),
        run: () => encode(planes, () => {}),
        check: async (bytes) => holdsPicture(await decode(bytes), file, scale),
      });
    },
  };
}

/** A wavy sheet, whose coordinates are whole 64ths, so that text keeps them exactly. */
function sheet(triangles: number): Mesh {
  const ACROSS = 1000;
  const quads = triangles / 2;
  const vertices = createField('f32', [quads + ACROSS + 1, 3]);
  const indices = createField('u32', [triangles, 3]);
  for (let at = 0; at < vertices.shape[0]; at++)
    vertices.data.set(
      [(at % ACROSS) / 64, Math.round(99 + 99 * Math.sin(at / 30)) / 64, Math.floor(at / ACROSS) / 64],
      3 * at,
    );
  for (let at = 0; at < quads; at++)
    indices.data.set([at, at + 1, at + ACROSS, at + 1, at + ACROSS + 1, at + ACROSS], 6 * at);
  return { vertices, indices };
}

function encodeObj({ vertices, indices }: Mesh): Uint8Array {
  const lines = ({ shape, data }: Mesh[keyof Mesh], tag: string, word: (value: number) => string) =>
    Array.from(
      { length: shape[0] },
      (_, row) => `${tag} ${Array.from(data.subarray(3 * row, 3 * row + 3), word).join(' ')}\n`,
    ).join('');
  return strToU8(
    lines(vertices, 'v', (value) => value.toFixed(6)) + lines(indices, 'f', (index) => `${index + 1}//1`),
  );
}

function readingMesh(name: string, encode: (mesh: Mesh) => Uint8Array): CpuBenchmark {
  return {
    name: `read ${name}`,
    at(scale) {
      const mesh = sheet(Math.round(1e6 * scale));
      const bytes = encode(mesh);
      return cpuWork({
        size: roughCount(mesh.indices.shape[0]),
        run: () => decodeMesh(bytes),
        check: (read) =>
          (['vertices', 'indices'] as const).every((key) =>
            mesh[key].data.every((value, at) => value === read[key].data[at]),
          ),
      });
    },
  };
}

export const cpu: CpuBenchmark[] = [
  ...BENCHMARK_FILES.filter(canMake).map(reading),
  readingMesh('OBJ', encodeObj),
  readingMesh('glTF', encodeGlb),
  ...BENCHMARK_FILES.filter(({ oiio, blocks }) => !oiio && !blocks).map(writing),
];
