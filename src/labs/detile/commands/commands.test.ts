import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { decode, encode } from 'fast-png';
import { expect, test } from 'vitest';
import { bytesOf, fieldFromBytes } from '../../../core/field';
import { encodeField } from '../../../formats/encode';
import { importPlanes } from '../../../formats/importField';
import { decodeNpz } from '../../../formats/npz';
import { cliFolder, expectRefusal } from '../../../testing/cli';

const { folder, texelscope, written } = cliFolder();
const read = (name: string) => new Uint8Array(readFileSync(join(folder, name)));
const sample = (id: string) => bytesOf(decodeNpz(readFileSync(`public/samples/detile-${id}.npz`)).tiled);

test('a script finds a palette texture, writes it as PNG, and patches the dump from the edited picture', () => {
  const dump = sample('psp');
  const [{ params }] = JSON.parse(texelscope(['find', written('boat.bin', dump), '--json']).stdout);
  expect(params).toMatchObject({
    swizzleMode: 'PSP',
    showAs: 'index4',
    width: 480,
    height: 272,
    byteOffset: 64,
  });
  const layout = ['--params', JSON.stringify(params)];
  expect(
    texelscope(['run', 'detile', '--cpu', '--in', 'tiled=boat.bin', '--format', 'png', ...layout]).status,
  ).toBe(0);

  expect(texelscope(['find', 'boat.bin', '--best', '--set', 'console=psp']).stdout).toMatch(
    /^\{.*"width":480.*\}\n$/,
  );

  const picture = decode(read('picture.png'));
  picture.data.set([255, 0, 0, 255]);
  const { stdout } = texelscope(['patch', 'boat.bin', written('red.png', encode(picture)), ...layout]);
  expect(stdout).toBe(
    'boat-edited.bin  1 byte changed; 1 colour was not in the palette, and took the nearest entry\n',
  );
  const patched = read('boat-edited.bin');
  expect([...patched.keys()].filter((at) => patched[at] !== dump[at])).toEqual([64]);

  expectRefusal(
    texelscope(['patch', 'boat.bin', 'red.png', ...layout, '--out', 'boat.bin']),
    'would replace the input',
  );
  expectRefusal(
    texelscope(['patch', 'boat.bin', 'red.png', ...layout, '--set', 'height=8']),
    'red.png: it is 480 × 272',
  );
  expectRefusal(
    texelscope(['patch', 'boat.bin', 'red.png', ...layout, '--set', 'paletteOffset=64']),
    'lies among the texels',
  );
  const saidOfPalette = (...flags: string[]) =>
    texelscope(['run', 'detile', '--cpu', '--in', 'tiled=boat.bin', ...layout, ...flags]).stderr;
  expect(saidOfPalette('--set', 'paletteOffset=64')).toContain('--in palette=FILE');
  expect(saidOfPalette()).not.toContain('palette');
});

test('a dump that is longer than any picture is wide exports as EXR, in rows', async () => {
  const dump = sample('psp');
  const [{ field }] = await importPlanes(
    await encodeField(fieldFromBytes('u8', [dump.length], dump), 'dump.exr'),
    {},
  );
  expect(field.shape).toEqual([256, 256]);
  expect(Uint8Array.from(field.data.subarray(0, dump.length))).toEqual(dump);
});
