import { readFileSync, truncateSync } from 'node:fs';
import { join } from 'node:path';
import { deflateRawSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { createField } from '../core/field';
import { limits } from '../core/limits';
import { joinBytes } from '../formats/binary';
import { decodeNpy, encodeNpy, npyHeaderOf } from '../formats/npy';
import { cliFolder, expectRefusal } from '../testing/cli';

const { folder, texelscope, written } = cliFolder();

/** Node takes about 100 MiB for itself. Time is the processor's, which other work does not stretch. */
const capped = (args: string[], mebibytes = 400, seconds = 5) =>
  texelscope(args, { before: `ulimit -d ${1024 * mebibytes}; ulimit -t ${seconds};` });

const expectDone = ({ status, stderr }: ReturnType<typeof capped>) => expect(status, stderr).toBe(0);

/** Padded with zeros, which take no room on the disk. */
function padded(name: string, start: string | Uint8Array, length: number): string {
  truncateSync(join(folder, written(name, start)), length);
  return name;
}

const flo = (width: number, height: number) => joinBytes(['PIEH', width, height]);

describe("a file's size", () => {
  it('may be the limit', () => {
    expectDone(capped(['convert', padded('full.flo', flo(2, 2), limits.fieldBytes), 'out.npy'], 1400, 20));
  });

  it('may be the limit after the header of an .npy, which is held once; a run with no room is refused', () => {
    const shape = ['--set', 'width=16384', '--set', 'height=16384', '--set', 'swizzleMode=LINEAR_GENERAL'];
    const header = npyHeaderOf({ dtype: 'u8', shape: [16384, 16384, 4] });
    const dump = padded('full.npy', header, header.length + limits.fieldBytes);
    const args = ['run', 'detile', '--cpu', '--in', `tiled=${dump}`, '--out', 'full'];
    expectDone(capped([...args, '--set', 'width=8', '--set', 'height=8'], 1400, 30));
    expectRefusal(capped([...args, ...shape], 1400, 30), 'not enough memory');
  });

  it.each([
    ['convert', 'over.flo', 'out.npy'],
    ['run', 'detile', '--in', 'tiled=over.flo'],
    ['check', 'over.flo'],
    ['find', 'over.flo'],
  ])('is refused past it by %s, unread', (...args) => {
    padded('over.flo', flo(2, 2), limits.fieldBytes + 1);
    expectRefusal(
      capped(args),
      `over.flo: it has ${limits.fieldBytes + 1} bytes; the limit is ${limits.fieldBytes}`,
    );
  });

  it('is lower for text, even from a stream with no end', () => {
    const limit = `limit is ${limits.textBytes}`;
    expectRefusal(capped(['check', padded('long.json', '[', limits.textBytes + 1)]), limit);
    expectRefusal(capped(['run', padded('long.link', '#/motion', limits.textBytes + 1)]), limit);
    expectRefusal(capped(['run', 'motion', '--source', '/dev/zero']), `limit of ${limits.textBytes}`);
  });
});

describe("a picture's side", () => {
  const side = limits.pictureSide;

  it('may be the limit', () => {
    expectDone(capped(['convert', padded('wide.flo', flo(side, 2), 12 + 16 * side), 'wide.npy']));
    expect(decodeNpy(readFileSync(join(folder, 'wide.npy'))).shape).toEqual([2, side, 2]);
  });

  it('is refused past it, as is an area that no field holds', () => {
    const convert = (file: string) => capped(['convert', file, 'out.png']);
    expectRefusal(convert(padded('tall.flo', flo(1, side + 1), 20 + 8 * side)), `from 1 to ${side}`);
    expectRefusal(
      convert(written('tall.npy', encodeNpy(createField('u8', [side + 1, 1])))),
      `from 1 to ${side}`,
    );
    expectRefusal(convert(written('square.flo', flo(side, side))), `the limit is ${limits.fieldBytes}`);
    expectRefusal(capped(['run', 'detile', '--cpu', '--set', `width=${side + 1}`]), 'width');
  });

  it('is refused when small channels are all enlarged past the size of a field', () => {
    const small = written('small.npy', encodeNpy(createField('f32', [5, 5, 64])));
    expectRefusal(
      capped(['convert', small, 'out.npy', '--import', `{"size":[${side},${side}]}`]),
      `the limit is ${limits.fieldBytes}`,
    );
  });
});

describe("a link's inflated size", () => {
  const inflatingTo = (length: number) =>
    written(
      'padded.link',
      `#/detile?v=1&z.view=${deflateRawSync('{}'.padEnd(length), { level: 1 }).toString('base64url')}`,
    );

  it('may be the limit', () => {
    expectDone(capped(['run', inflatingTo(limits.linkBytes), '--cpu', '--out', 'linked']));
  });

  it.each([limits.linkBytes + 1, 2 ** 27])('is refused at %d bytes', (length) => {
    expectRefusal(capped(['run', inflatingTo(length), '--cpu'], 200), `limit of ${limits.linkBytes} bytes`);
  });
});

// A software driver reserves more memory than it uses.
const onGpu = (source: string, seconds = 10) =>
  capped(['run', 'scratch', '--source', written('mine.wgsl', source), '--out', 'mine'], 2000, seconds);
const counting = (passes: number) => `
//! output count: u32[1]
//! for step < ${passes}
//! pass main: 1
//! end
@group(0) @binding(0) var<storage, read_write> out_count: array<u32>;
@compute @workgroup_size(1) fn main() { out_count[0] += 1; }
`;
const counted = () => decodeNpy(readFileSync(join(folder, 'mine/count.npy'))).data[0];

describe("a program's length", () => {
  const ofLength = (length: number) =>
    counting(3).padEnd(length, '// padding\n').slice(0, -20).padEnd(length);

  it('may be the limit', () => {
    expectDone(onGpu(ofLength(limits.sourceCharacters)));
    expect(counted()).toBe(3);
  });

  it.each([limits.sourceCharacters + 1, 2 ** 23])('is refused at %d characters', (length) => {
    expectRefusal(onGpu(ofLength(length), 5), `the limit is ${limits.sourceCharacters}`);
  });
});

describe('the number of passes', () => {
  it('may be the limit', () => {
    expectDone(onGpu(counting(limits.commands), 60));
    expect(counted()).toBe(limits.commands);
  });

  it.each([limits.commands + 1, 2 ** 31])('is refused at %d', (passes) => {
    expectRefusal(onGpu(counting(passes), 5), `limit of ${limits.commands} steps`);
  });
});
