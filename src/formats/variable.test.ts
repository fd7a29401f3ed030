import { strToU8 } from 'fflate';
import { expect, it } from 'vitest';
import { createField, describeType } from '../core/field';
import type { Target } from '../core/inputs';
import type { VariableFile } from '../core/variableFile';
import { pictureFile } from '../testing/pictureFile';
import { joinBytes } from './binary';
import { importField } from './importField';
import { encodeNpy } from './npy';
import { proposeImport } from './propose';

const read = (bytes: Uint8Array, target: Target): Promise<VariableFile> => importField(bytes, target, {});

/** An RGBA8 texture array of 2 layers, each 2 × 2 with a level of 1 × 1. Its bytes count upwards. */
function layeredDds(): Uint8Array {
  const header = new Uint32Array(37);
  header.set([0x20534444, 124, 0x2100f, 2, 2, 8, 0, 2]);
  header.set([32, 4, 0x30315844], 19);
  header.set([28, 3, 0, 2], 32);
  return joinBytes([new Uint8Array(header.buffer), Uint8Array.from({ length: 40 }, (_, index) => index)]);
}

it("gives a texture a file's layers and mip levels", async () => {
  const file = await read(layeredDds(), { accepts: 'layers', dtype: 'u32' });
  expect([file, ...file.levels!].map(describeType)).toEqual(['u8 [2, 2, 2, 4]', 'u8 [2, 1, 1, 4]']);
  expect([file.data[16], ...file.levels![0].data]).toEqual([20, 16, 17, 18, 19, 36, 37, 38, 39]);
});

it('reads the layer of a render that the variable is named after, and otherwise its colour', async () => {
  const names = ['Combined.R', 'Combined.G', 'Combined.B', 'Depth.Z', 'Vector.X', 'Vector.Y'];
  const render = await pictureFile('exr', 'f32', Object.fromEntries(names.map((name) => [name, [1]])));
  const channelsFor = async (label: string, channels?: string[]) =>
    (await proposeImport(render, { accepts: 'texture', dtype: 'f32', label }, { channels })).settings
      .channels;
  expect(await channelsFor('DepthBuffer')).toEqual(['Depth.Z']);
  expect(await channelsFor('g_velocity')).toEqual(['Vector.X', 'Vector.Y']);
  expect(await channelsFor('src')).toEqual(names.slice(0, 3));
  expect(await channelsFor('DepthOfFieldColor')).toEqual(names.slice(0, 3));
  expect(await channelsFor('Depth', ['Vector.X'])).toEqual(['Vector.X']);
});

it('gives a buffer a picture as floats or as packed bytes, as its type asks', async () => {
  const grey = strToU8('P2 1 1 255 51\n');
  expect([...(await read(grey, { accepts: 'buffer', dtype: 'u8' })).data]).toEqual([51, 51, 51, 255]);
  expect((await read(grey, { accepts: 'buffer', dtype: 'f32' })).data).toEqual(
    Float32Array.of(0.2, 0.2, 0.2, 1),
  );
});

it('gives a buffer the very bytes of an array, of records and of a raw file', async () => {
  const bytes = Uint8Array.of(1, 2, 3, 4, 5, 6, 7, 8);
  const header = "{'descr': [('a', '<f4'), ('b', '<u4')], 'fortran_order': False, 'shape': (1,), }\n";
  const records = joinBytes([
    strToU8(`\x93NUMPY\x01\0${String.fromCharCode(header.length)}\0${header}`, true),
    bytes,
  ]);
  for (const file of [bytes, records, encodeNpy(createField('u8', [2, 4], bytes))])
    expect([...(await read(file, { accepts: 'buffer', dtype: 'f32' })).data]).toEqual([...bytes]);
});
