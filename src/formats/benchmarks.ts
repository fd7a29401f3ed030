import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createField } from '../core/field';
import { numberToHalf } from '../core/half';
import type { CpuBenchmark } from '../core/cpuBenchmark';
import { memo } from '../core/memo';
import { randomSource } from '../core/numbers';
import { encoderFor } from './encode';

// Whole commands, start-up included: each reads a 4K picture and writes an uncompressed TIFF.

const WIDTH = 3840;

const folder = memo(() => {
  const path = mkdtempSync(join(tmpdir(), 'texelscope-'));
  process.on('exit', () => rmSync(path, { recursive: true }));
  return path;
});

/** Waves with a little grain, which compress about as a render does. */
const sourceFile = memo(async (extension: string, height: number) => {
  const random = randomSource(1);
  const planes = ['R', 'G', 'B', 'A'].map((name, channel) => {
    const field = createField(extension === 'exr' ? 'f16' : 'u8', [height, WIDTH]);
    for (let at = 0; at < field.data.length; at++) {
      const value =
        name === 'A'
          ? 1
          : 0.5 + 0.4 * Math.sin((at % WIDTH) / 90 + at / WIDTH / 70 + channel) + random() / 100;
      field.data[at] = extension === 'exr' ? numberToHalf(value) : 255 * value;
    }
    return { name, field };
  });
  const path = join(folder(), `source.${extension}`);
  writeFileSync(path, await (await encoderFor(path))(planes, console.error));
  return path;
});

const target = () => join(folder(), 'target.tif');

export const cpu: CpuBenchmark[] = ['exr', 'png'].map((extension) => ({
  name: `convert 4K RGBA .${extension} to .tif`,
  async at(scale) {
    const height = Math.round(2160 * scale);
    const source = await sourceFile(extension, height);
    return {
      size: `${WIDTH}×${height}`,
      spawns: true,
      run: () => execFileSync(process.execPath, [process.argv[1], 'convert', source, target()]),
      peer: {
        name: 'oiiotool',
        async prepare() {
          if (spawnSync('oiiotool', ['--version']).error) return undefined;
          const options = ['--attrib', 'tiff:half', '1', '--compression', 'none'];
          return () => execFileSync('oiiotool', ['--threads', '1', source, ...options, '-o', target()]);
        },
      },
    };
  },
}));
