import { linkSync, mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { createField } from '../core/field';
import { importPlanes } from '../formats/importField';
import { decodeNpy, encodeNpy } from '../formats/npy';
import { interleave } from '../formats/planes';
import { cliFolder, expectRefusal } from '../testing/cli';

const { folder, texelscope, written } = cliFolder();
const bytesAt = (path: string) => new Uint8Array(readFileSync(join(folder, path)));
const pictureAt = async (path: string) =>
  interleave((await importPlanes(bytesAt(path), {})).map(({ field }) => field));

const speck = encodeNpy(createField('u8', [3, 3], [1, 1, 1, 1, 200, 1, 1, 1, 1]));
const MEDIAN = ['run', 'vision', '--cpu', '--set', 'op=median3'];

describe('an input is never written over', () => {
  written('image.npy', speck);
  symlinkSync('image.npy', join(folder, 'soft.npy'));
  symlinkSync('.', join(folder, 'here'));
  linkSync(join(folder, 'image.npy'), join(folder, 'hard.npy'));

  it.each([
    ['image.npy', '.'],
    ['soft.npy', '.'],
    ['hard.npy', '.'],
    ['image.npy', 'here'],
    ['image.npy', 'not/yet/../..'],
  ])('by run, with %s as the input and %s as the folder', (input, out) => {
    expectRefusal(texelscope([...MEDIAN, '--in', `image=${input}`, '--out', out]), '--out');
    expect(bytesAt('image.npy')).toEqual(speck);
  });

  it('by run, when it is a picture', () => {
    texelscope(['convert', 'image.npy', 'image.png']);
    expectRefusal(texelscope([...MEDIAN, '--in', 'image=image.png', '--format', 'png']), '--out');
  });

  it.each(['image.npy', 'soft.npy', 'new/../image.npy'])('by convert, to %s', (out) => {
    expectRefusal(texelscope(['convert', 'image.npy', out]), 'would replace the input image.npy');
    expect(bytesAt('image.npy')).toEqual(speck);
  });
});

describe('--format', () => {
  const MOTION = ['run', 'motion', '--cpu', '--out'];

  it.each(['exr', 'dds'])('%s keeps the values of every output', async (format) => {
    texelscope([...MOTION, 'arrays']);
    expect(texelscope([...MOTION, format, '--format', format]).status).toBe(0);
    for (const name of ['motion', 'thinMask']) {
      const [picture, array] = [
        await pictureAt(`${format}/${name}.${format}`),
        decodeNpy(bytesAt(`arrays/${name}.npy`)),
      ];
      expect(picture.shape.slice(0, 2)).toEqual(array.shape.slice(0, 2));
      expect(array.data.findIndex((value, at) => value !== picture.data[at])).toBe(-1);
    }
    expect(readdirSync(join(folder, format)).filter((name) => name.endsWith('.npy'))).toEqual([]);
  });

  it('png says what it cannot keep', () => {
    expect(texelscope([...MOTION, 'png', '--format', 'png']).stderr).toMatch(/motion\.png: .*clamped/);
  });

  it('png leaves out an alpha that would hide the picture', async () => {
    const dump = written('dump.bin', Uint8Array.of(1, 2, 3, 0));
    const params = JSON.stringify({ swizzleMode: 'LINEAR_GENERAL', width: 1, height: 1 });
    texelscope(['run', 'detile', '--cpu', '--in', `tiled=${dump}`, '--params', params, '--format', 'png']);
    expect([...(await pictureAt('linear.png')).data]).toEqual([1, 2, 3]);
  });

  it('leaves tables as arrays, and says so', () => {
    const { stderr } = texelscope(['run', 'refit', '--cpu', '--format', 'png', '--out', 'tables']);
    expect(stderr).toContain('nodeBounds is not a picture');
    expect(readdirSync(join(folder, 'tables'))).toContain('nodeBounds.npy');
  });
});

describe.runIf(process.platform === 'linux')('on Linux', () => {
  it.each([['link', 'motion'], ['--version']])('%s fails when stdout is full', (...args) => {
    expectRefusal(texelscope(args, { before: 'exec > /dev/full;' }), 'stdout: no space left');
  });

  it('a link that only partly fits in its file fails', () => {
    const base = `http://127.0.0.1/${'a'.repeat(2000)}`;
    const before = 'ulimit -f 1; trap "" XFSZ; exec > cut.link;';
    expectRefusal(texelscope(['link', 'motion', '--base', base], { before }), 'stdout: file too large');
  });

  it('with no Vulkan loader, the software driver runs in this same process, so a signal stops all of it', () => {
    mkdirSync(join(folder, 'broken'));
    written('broken/libvulkan.so.1', 'not a library');
    const counter = written('count.cjs', "require('node:fs').appendFileSync('started', '.');");
    const env = {
      ...process.env,
      VK_DRIVER_FILES: undefined,
      LD_LIBRARY_PATH: join(folder, 'broken'),
      NODE_OPTIONS: `--require ./${counter}`,
    };
    const { status, stderr } = texelscope(['run', 'scratch', '--out', 'software'], { env });
    expect(stderr).toContain('runs on a software driver');
    expect([status, bytesAt('started').length]).toEqual([0, 1]);
  });
});
