/** The specification's `hash52`. Its first three steps are one multiplication. */
function hash(seed: number): number {
  let value = Math.imul(seed ^ (seed >>> 15), 0xeede0891);
  value ^= value >>> 5;
  value += value << 16;
  value ^= value >>> 7;
  value ^= value >>> 3;
  value ^= value << 6;
  return value ^ (value >>> 17);
}

/** Each texel's partition. Every partition has a sawtooth wave over the block, and the highest wave takes the texel. */
export function partitionsOf(seed: number, count: number, width: number, height: number): Uint8Array {
  const random = hash(seed + 1024 * (count - 1));
  const shifts = [seed & 2 ? 4 : 5, count === 3 ? 6 : 5];
  const [shiftX, shiftY] = seed & 1 ? shifts : shifts.toReversed();
  const scale = width * height < 31 ? 2 : 1;
  const partitions = new Uint8Array(width * height);
  const highest = new Uint8Array(width * height);
  for (let partition = 0; partition < count; partition++) {
    const slopeX = scale * ((((random >>> (8 * partition)) & 15) ** 2) >> shiftX);
    const slopeY = scale * ((((random >>> (8 * partition + 4)) & 15) ** 2) >> shiftY);
    const phase = random >>> (14 - 4 * partition);
    for (let texel = 0; texel < partitions.length; texel++) {
      const wave = (slopeX * (texel % width) + slopeY * Math.floor(texel / width) + phase) & 63;
      if (wave <= highest[texel]) continue;
      highest[texel] = wave;
      partitions[texel] = partition;
    }
  }
  return partitions;
}
