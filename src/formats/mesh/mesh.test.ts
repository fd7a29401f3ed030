import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { triangles } from '../../testing/triangles';
import { joinBytes, swapBytes } from '../binary';
import { decodeMesh } from './decodeMesh';
import { Words } from './words';

const utf8 = (text: string) => new TextEncoder().encode(text);

describe('OBJ', () => {
  const QUAD = 'v 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nf 1 2 3 4\n';

  it.each([
    ['plain', QUAD],
    ['with a byte-order mark and CRLF', `\uFEFF${QUAD.replaceAll('\n', '\r\n')}`],
    ['with CR alone, tabs and no last line end', QUAD.trim().replaceAll('\n', '\r').replaceAll(' ', ' \t')],
    ['in capitals, with comments and empty lines', QUAD.toUpperCase().replaceAll('\n', ' # note\n\n  ')],
    [
      'with negative and compound indices',
      QUAD.replace('f 1 2 3 4', 'vt 0 0\nvn 0 0 1\nf -4/1/1 -3//1 3/1 -1'),
    ],
    [
      'with colours and a continued line',
      QUAD.replace('v 1 0 0', 'v 1e0 +0 .0 1 1 1').replace('2 3', '2 \\\n3'),
    ],
    ['with the face first', `f 1 2 3 4\n${QUAD.replace('f', '#')}`],
    ['beside edges and points', `${QUAD}f 1 2\nf 3\nl 1 2 3\np 4\n`],
    ['across the pieces that it is decoded in', `${'#'.repeat(2 ** 22 - 5)}\n${QUAD}`],
  ])('reads a quad %s', async (_, text) => {
    expect(await triangles(utf8(text))).toEqual(['0,0,0 1,0,0 1,1,0', '0,0,0 1,1,0 0,1,0']);
  });

  it('covers a concave face exactly and keeps its winding, in any plane and from any corner', async () => {
    const radii = fc.array(fc.integer({ min: 1, max: 9 }), { minLength: 4, maxLength: 12 });
    const property = fc.asyncProperty(radii, fc.nat(2), fc.boolean(), async (lengths, axis, reversed) => {
      const star = lengths.map((radius, at) => {
        const angle = ((reversed ? -2 : 2) * Math.PI * at) / lengths.length;
        return [radius * Math.cos(angle), radius * Math.sin(angle)];
      });
      const lines = star.map((point) => `v ${point.toSpliced(axis, 0, 7).join(' ')}`);
      const face = `f ${star.map((_, at) => at + 1).join(' ')}`;
      const { data } = (await decodeMesh(utf8([...lines, face].join('\n')))).indices;
      const area = (corners: number[][]) =>
        corners.reduce((sum, [x, y], at) => sum + corners.at(at - 1)![0] * y - corners.at(at - 1)![1] * x, 0);
      const areas = Array.from({ length: data.length / 3 }, (_, at) =>
        area([...data.subarray(3 * at, 3 * at + 3)].map((corner) => star[corner])),
      );
      const covered = areas.reduce((sum, each) => sum + Math.abs(each), 0);
      expect(covered * (reversed ? -1 : 1)).toBeCloseTo(area(star), 6);
      expect(areas.reduce((sum, each) => sum + each)).toBeCloseTo(area(star), 6);
    });
    await fc.assert(property, { seed: 1, numRuns: 200 });
  });

  it('keeps numbers that are not finite', async () => {
    expect((await triangles(utf8('v nan -inf 0\nf 1 1 1')))[0]).toMatch(/^NaN,-Infinity,0 /);
  });

  it.each([
    [`${QUAD}f 1 2 5`, /line 6: vertex 5 is out of range/],
    [`${QUAD}f 1 2 0`, /line 6: vertex 0 is out of range/],
    [`${QUAD}f 1 2 -5`, /line 6: vertex -5 is out of range/],
    [`${QUAD}f 1 2 x`, /line 6: "x" is not a vertex number/],
    ['v 1 2', /line 1: a vertex needs three/],
    ['v 1,5 2 3', /line 1: "1,5" is not a number; write a decimal point/],
    ['v 1 2 3\nl 1 1', /no triangles/],
    ['{"cases": []}', /JSON, but not glTF/],
    ['# A heading', /not a GLB, glTF, OBJ, PLY or STL file/],
    ['v\0 \x001\0', /UTF-8/],
  ])('refuses %j', async (text, message) => {
    await expect(decodeMesh(utf8(text))).rejects.toThrow(message);
  });
});

const SQUARE = ['0,0,0 1,0,0 1,1,0', '0,0,0 1,1,0 0,1,0'];

async function expectEveryTruncationRefused(file: Uint8Array, spare = 0): Promise<void> {
  for (let length = 8; length < file.length - spare; length++)
    await expect(decodeMesh(file.subarray(0, length)), `${length} bytes`).rejects.toThrow(
      /cut short|not a number/,
    );
}

describe('PLY', () => {
  const header = (format: string, faces = 'face 1', list = 'uchar int vertex_indices') =>
    `ply\nformat ${format} 1.0\ncomment end_header\nelement vertex 4\nproperty float y\nproperty uchar red\n` +
    `property float32 x\nproperty float z\nelement ${faces}\nproperty list ${list}\nproperty uchar flags\nend_header\n`;
  const POINTS = '0 9 0 0\n0 9 1 0\n1 9 1 0\n1 9 0 0\n';
  const TEXT = `${header('ascii')}${POINTS}4 0 1 2 3 0\n`;
  function binary(order: 'little' | 'big'): Uint8Array {
    const words = (array: Float32Array | Int32Array) =>
      order === 'big' ? swapBytes(new Uint8Array(array.buffer), 4) : new Uint8Array(array.buffer);
    const points = ['00', '10', '11', '01'].flatMap(([x, y]) => [
      words(Float32Array.of(+y)),
      '\n',
      words(Float32Array.of(+x, 0)),
    ]);
    return joinBytes([
      header(`binary_${order}_endian`),
      ...points,
      '\x04',
      words(Int32Array.of(0, 1, 2, 3)),
      '\0',
    ]);
  }

  it.each([
    ['text', utf8(TEXT)],
    ['text with a byte-order mark and CRLF', utf8(`\uFEFF${TEXT.replaceAll('\n', '\r\n')}`)],
    ['text with CR alone', utf8(TEXT.replaceAll('\n', '\r'))],
    ['text with the other name for corners', utf8(TEXT.replace('vertex_indices', 'vertex_index'))],
    ['little-endian numbers', binary('little')],
    ['big-endian numbers', binary('big')],
  ])('reads a quad from %s', async (_, file) => {
    expect(await triangles(file)).toEqual(SQUARE);
  });

  it('reads strips', async () => {
    const file = `${header('ascii', 'tristrips 1', 'int int vertex_indices')}${POINTS}8 0 1 3 2 -1 0 1 2 0`;
    expect(await triangles(utf8(file))).toEqual(['0,0,0 1,0,0 0,1,0', '0,1,0 1,0,0 1,1,0', SQUARE[0]]);
  });

  it.each([
    ['4 0 1 2 3', '4 0 1 2 4', /face 0 names a vertex that is out of range/],
    ['face 1', 'face 0', /no triangles/],
    ['vertex 4', 'vertex 25000000', /cut short/],
    ['vertex 4', 'vertex 99000000', /limit/],
    ['float z', 'half z', /unknown type "half"/],
    ['float z', 'float w', /no vertices with x, y and z/],
  ])('refuses %j changed to %j', async (from, to, message) => {
    await expect(decodeMesh(utf8(TEXT.replace(from, to)))).rejects.toThrow(message);
  });

  it('refuses every truncation', async () => {
    await expectEveryTruncationRefused(binary('little'));
    await expectEveryTruncationRefused(utf8(TEXT), 1);
  });
});

describe('STL', () => {
  const facets = SQUARE.map((triangle) => triangle.split(' ').map((corner) => corner.split(',')));
  const facet = (corners: string[][]) =>
    `facet normal 0 0 1\n outer loop\n${corners.map((corner) => `  vertex ${corner.join(' ')}\n`).join('')} endloop\nendfacet\n`;
  const TEXT = `solid outer vertex\n${facets.map(facet).join('')}endsolid`;
  const binary = joinBytes([
    'solid, though it is binary'.padEnd(80),
    2,
    ...facets.flatMap((corners) => [
      0,
      0,
      0,
      new Uint8Array(Float32Array.from(corners.flat(), Number).buffer),
      '\0\0',
    ]),
  ]);

  it.each([
    ['text', utf8(TEXT)],
    ['text in capitals, with CRLF', utf8(TEXT.toUpperCase().replaceAll('\n', '\r\n'))],
    ['two solids', utf8(facets.map((corners) => `solid\n${facet(corners)}endsolid\n`).join(''))],
    ['binary', binary],
    ['binary with bytes after it', joinBytes([binary, 0])],
  ])('reads %s', async (_, file) => {
    expect(await triangles(file)).toEqual(SQUARE);
  });

  it('reads a number in any notation as JavaScript does', () => {
    const property = fc.property(
      fc.double({ min: -1e9, max: 1e9, noNaN: true }),
      fc.nat(17),
      (value, digits) => {
        for (const text of [value.toFixed(digits), value.toExponential(digits), (1 / value).toFixed(digits)])
          expect(new Words(utf8(text), () => {}).nextNumber(String)).toBe(Number(text));
      },
    );
    fc.assert(property, { seed: 1, numRuns: 500 });
  });

  it('refuses every truncation', async () => {
    await expectEveryTruncationRefused(binary);
    await expectEveryTruncationRefused(utf8(TEXT));
  });
});
