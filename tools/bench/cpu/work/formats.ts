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

/** A line for each row, of words made from its three numbers. */
function lines({ shape, data }: Mesh[keyof Mesh], start: string, word: (value: number) => string): string {
  const line = (row: number) =>
    `${start}${Array.from(data.subarray(3 * row, 3 * row + 3), word).join(' ')}\n`;
  return Array.from({ length: shape[0] }, (_, row) => line(row)).join('');
}

const decimal = (value: number) => value.toFixed(6);

function encodeObj({ vertices, indices }: Mesh): Uint8Array {
  return strToU8(lines(vertices, 'v ', decimal) + lines(indices, 'f ', (index) => `${index + 1}//1`));
}

function encodePly({ vertices, indices }: Mesh): Uint8Array {
  const header = [
    'ply\nformat ascii 1.0',
    `element vertex ${vertices.shape[0]}\nproperty float x\nproperty float y\nproperty float z`,
    `element face ${indices.shape[0]}\nproperty list uchar int vertex_indices`,
    'end_header\n',
  ];
  return strToU8(header.join('\n') + lines(vertices, '', decimal) + lines(indices, '3 ', String));
}

/** Binary, with normals of 0. */
function encodeStl({ vertices, indices }: Mesh): Uint8Array {
  const file = new DataView(new ArrayBuffer(84 + 50 * indices.shape[0]));
  file.setUint32(80, indices.shape[0], true);
  indices.data.forEach((vertex, corner) => {
    const start = 96 + 50 * Math.floor(corner / 3) + 12 * (corner % 3);
    for (let axis = 0; axis < 3; axis++)
      file.setFloat32(start + 4 * axis, vertices.data[3 * vertex + axis], true);
  });
  return new Uint8Array(file.buffer);
}

function haveSameCorners(a: Mesh, b: Mesh): boolean {
  const coordinate = ({ vertices, indices }: Mesh, corner: number, axis: number) =>
    vertices.data[3 * indices.data[corner] + axis];
  return (
    a.indices.data.length === b.indices.data.length &&
    a.indices.data.every((_, corner) =>
      [0, 1, 2].every((axis) => coordinate(a, corner, axis) === coordinate(b, corner, axis)),
    )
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
        check: (read) => haveSameCorners(mesh, read),
      });
    },
  };
}

export const cpu: CpuBenchmark[] = [
  ...BENCHMARK_FILES.filter(canMake).map(reading),
  readingMesh('OBJ', encodeObj),
  readingMesh('PLY', encodePly),
  readingMesh('STL', encodeStl),
  readingMesh('glTF', encodeGlb),
  ...BENCHMARK_FILES.filter(({ oiio, blocks }) => !oiio && !blocks).map(writing),
];
