import { DRACO, type Gltf } from './schema';

export const [TRIANGLES, STRIP, FAN] = [4, 5, 6];

/**
 * Leaves out what moves no triangle: points, lines, and morph targets that nothing gives a weight.
 * A face's targets can be far larger than its mesh.
 */
export function simplified(gltf: Gltf): Gltf {
  const weighted = gltf.meshes.map(() => new Set<number>());
  const uses = [...gltf.meshes.map(({ weights }, mesh) => ({ mesh, weights })), ...gltf.nodes];
  for (const { mesh = -1, weights = [] } of uses)
    for (const [target, weight] of weights.entries()) if (weight !== 0) weighted[mesh]?.add(target);

  // Draco always gives a list of triangles, which the library reads only into an accessor that is there for it.
  const accessors = [...gltf.accessors];
  const newAccessor = () =>
    accessors.push({ type: 'SCALAR', componentType: 5125, count: 0, byteOffset: 0 }) - 1;
  const meshes = gltf.meshes.map(({ primitives, weights }, mesh) => ({
    weights,
    primitives: primitives
      .filter(({ mode }) => [TRIANGLES, STRIP, FAN].includes(mode))
      .map((primitive) => ({
        ...primitive,
        targets: primitive.targets.map((target, at) => (weighted[mesh].has(at) ? target : {})),
        ...(primitive.extensions?.[DRACO] && {
          mode: TRIANGLES,
          indices: primitive.indices ?? newAccessor(),
        }),
      })),
  }));
  return { ...gltf, meshes, accessors };
}
