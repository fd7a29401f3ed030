import { decodeMesh } from '../formats/mesh/decodeMesh';

/** A mesh file's triangles as text, such as "0,0,0 1,0,0 0,1,0". */
export async function triangles(bytes: Uint8Array): Promise<string[]> {
  const { vertices, indices } = await decodeMesh(bytes);
  const corners = [...indices.data].map((i) =>
    [...vertices.data.subarray(3 * i, 3 * i + 3)].map((x) => +x.toFixed(5)).join(','),
  );
  return corners.flatMap((_, i) => (i % 3 ? [] : corners.slice(i, i + 3).join(' ')));
}
