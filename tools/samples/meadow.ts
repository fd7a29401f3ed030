import { execFileSync } from 'node:child_process';
import { mkdtempSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createField, type Fields } from '../../src/core/field';
import { numberToHalf } from '../../src/core/half';
import { importPlanes } from '../../src/formats/importField';
import { interleave } from '../../src/formats/planes';
import { SENTINEL } from '../../src/labs/motion/model';
import { sampleCamera } from '../../src/labs/motion/presets';

/** Blender gives the sky a distance far past this. */
const FARTHEST = 1e6;
const PASSES = ['Depth.Z', 'IndexOB.X', 'Vector.X', 'Vector.Y'].map((name) => `ViewLayer.${name}`);

/** Renders meadow.py with the `blender` on the PATH. Version 3.4 made the released sample. */
export async function meadow(): Promise<Fields> {
  const folder = mkdtempSync(join(tmpdir(), 'texelscope-'));
  const script = ['--background', '--python', 'tools/samples/meadow.py'];
  execFileSync('blender', [...script, '--', folder, JSON.stringify(sampleCamera)], { stdio: 'ignore' });
  const read = async (name: string, channels: string[]) =>
    (await importPlanes(readFileSync(join(folder, name)), { channels })).map(({ field }) => field);
  const [distance, moves, across, up] = await read('passes.exr', PASSES);
  const colour = interleave(await read('colour.png', ['R', 'G', 'B']));
  rmSync(folder, { recursive: true });

  const [height, width] = distance.shape;
  const depth = createField('f32', [height, width]);
  const geometry = createField('f16', [height, width, 2]);
  distance.data.forEach((z, pixel) => {
    depth.data[pixel] = z < FARTHEST ? 1 - sampleCamera.cameraNear / z : 1;
    const motion = [across.data[pixel] / width, -up.data[pixel] / height].map(numberToHalf);
    geometry.data.set(moves.data[pixel] ? motion : SENTINEL, 2 * pixel);
  });
  return { depth, geometry, colour };
}
