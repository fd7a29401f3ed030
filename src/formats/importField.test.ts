import { describe, expect, test } from 'vitest';
import { sha256 } from '../core/bytes';
import { emptyDocument, type FileRef, type ImportSettings } from '../core/document';
import { bytesOf, createField, valueAt, type Field } from '../core/field';
import type { Target } from '../core/inputs';
import { encodeLink } from '../core/link';
import { pictureFile } from '../testing/pictureFile';
import { decodeArchive, encodeArchive, isArchive } from './archive';
import { writeDds } from './dds';
import { guessChannels } from './guess';
import { importField } from './importField';
import { encodeNpy } from './npy';
import { encodeNpz } from './npz';
import { presetNamed, withPreset, withPresetRecognised, type Kind } from './presets';
import { proposeImport } from './propose';
import { enlargeTogether } from './renderSize';

const DEPTH: Target = { accepts: 'depth', dtype: 'f32' };
const MOTION: Target = { accepts: 'motion', dtype: 'f16' };
const NONE = [65504, -65504];

const numbers = (field: Field) => Array.from(field.data, (_, at) => valueAt(field, at) + 0);

/** Reads a file by the preset that is named, or else by the one that it proves or that leaves it as it is. */
async function open(bytes: Uint8Array, target: Target, name?: string, given = {}) {
  const { settings, evidence, picture } = await proposeImport(bytes, target, given);
  const preset = name ?? (evidence?.candidates.length === 1 ? evidence.candidates[0] : undefined);
  const chosen = preset
    ? withPreset(settings, presetNamed(target.accepts, preset), picture?.typeless)
    : settings;
  return numbers(await importField(bytes, target, { ...chosen, ...given }));
}

describe('a point that was a quarter of the picture to the left, and an eighth lower', () => {
  const unreal = (clip: number) => Math.round(clip * 0.2495 * 65535 + 32767);
  const root = (clip: number) => Math.sign(clip) * Math.sqrt(2 * Math.abs(clip));

  test.each([
    [
      'Blender',
      'exr',
      'f32',
      { 'View.Vector.X': [-0.5], 'View.Vector.Y': [-0.25], 'View.Combined.R': [9] },
      undefined,
    ],
    ['Unreal', 'dds', 'u16', { R: [unreal(0.5)], G: [unreal(0.25)] }, 'unreal'],
    ['Unreal with gamma', 'dds', 'u16', { R: [unreal(root(0.5))], G: [unreal(root(0.25))] }, 'unreal-gamma'],
    ['Unity', 'exr', 'f32', { R: [0.25], G: [0.125] }, 'unity'],
    ['FSR', 'dds', 'f32', { R: [-0.5], G: [0.25] }, 'fsr'],
    ['KITTI', 'png', 'u16', { R: [32768 + 32], G: [32768 - 16], B: [1] }, undefined],
    ['clip space', 'exr', 'f32', { R: [0.5], G: [0.25] }, 'clip'],
    [
      'Nuke',
      'exr',
      'f32',
      { 'forward.u': [9], 'forward.v': [9], 'backward.u': [-0.5], 'backward.v': [-0.25] },
      undefined,
    ],
    ['Nuke, forward', 'exr', 'f32', { 'forward.u': [0.5], 'forward.v': [0.25] }, undefined],
    ['Middlebury', 'flo', 'f32', { u: [0.5], v: [-0.25] }, undefined],
  ] as const)('is the same vector from %s', async (_, extension, dtype, channels, preset) => {
    const [x, y] = await open(await pictureFile(extension, dtype, channels as never), MOTION, preset);
    expect(x).toBeCloseTo(-0.25, 3);
    expect(y).toBeCloseTo(0.125, 3);
  });
});

test('each way of saying "none written" becomes the sentinel', async () => {
  const files = [
    await pictureFile('dds', 'u16', { R: [0, 5], G: [0, 5] }),
    await pictureFile('png', 'u16', { R: [5, 5], G: [5, 5], B: [0, 1] }),
    await pictureFile('flo', 'f32', { u: [1e10, 1], v: [0, 1] }),
  ];
  for (const [at, bytes] of files.entries()) {
    const vectors = await open(bytes, MOTION, ['unreal', 'kitti', 'middlebury'][at]);
    expect(vectors.slice(0, 2)).toEqual(NONE);
    expect(Math.abs(vectors[2])).toBeLessThan(1000);
  }
});

test('depth is scaled by the bits that it has, and distances become device depth', async () => {
  expect(await open(writeDds('d24s8', 1, 1, 1, Uint8Array.of(255, 255, 255, 7)), DEPTH)).toEqual([1]);
  const distances = await pictureFile('exr', 'f32', { R: [], 'View.Depth.Z': [1, 2, 4, 1e10] });
  expect(await open(distances, DEPTH, undefined, { linearDepth: { near: 1, reversed: true } })).toEqual([
    1,
    0.5,
    0.25,
    Math.fround(1e-10),
  ]);
});

test('the member of an .npz is chosen by its name', async () => {
  const bytes = encodeNpz({
    scale: createField('f32', []),
    mask: createField('u8', [1, 1]),
    depth: createField('f32', [1, 1], [0.5]),
    flow: createField('f32', [1, 1, 2], [0.25, 0.125]),
  });
  expect([await open(bytes, DEPTH), await open(bytes, MOTION)]).toEqual([[0.5], [0.25, 0.125]]);
});

test('flips, and enlarges by the nearest texel', async () => {
  const bytes = await pictureFile('pfm', 'f32', { Y: [0, 0.25, 0.5, 1] });
  expect(await open(bytes, DEPTH, undefined, { flipY: true, size: [4, 2] })).toEqual([
    0.5, 0.5, 1, 1, 0, 0, 0.25, 0.25,
  ]);
  expect(await open(bytes, DEPTH, undefined, { flipX: true })).toEqual([0.25, 0, 1, 0.5]);
});

test('a file with no header is read as the settings say', async () => {
  const bytes = bytesOf(createField('f32', [3], [9, 0.25, 0.5]));
  await expect(open(bytes, DEPTH)).rejects.toThrow('"raw"');
  expect(
    await open(bytes, DEPTH, undefined, { raw: { dtype: 'f32', width: 2, channels: 1, byteOffset: 4 } }),
  ).toEqual([0.25, 0.5]);
});

test("a preset follows a raw file's width, and numbers in the settings do not", async () => {
  const bytes = bytesOf(
    createField(
      'f32',
      [32],
      Array.from({ length: 32 }, (_, at) => (at % 2 ? 1 : 2)),
    ),
  );
  const first = async (width: number, meaning: object) => {
    const raw = { dtype: 'f32', width, channels: 2, byteOffset: 0 } as const;
    return numbers(await importField(bytes, MOTION, { raw, ...meaning })).slice(0, 2);
  };
  expect([await first(4, { preset: 'fsr' }), await first(8, { preset: 'fsr' })]).toEqual([
    [2 / 4, 1 / 4],
    [2 / 8, 1 / 2],
  ]);
  expect(await first(8, { scale: [1 / 4, 1 / 4] })).toEqual([2 / 4, 1 / 4]);
});

test('links that spell out the numbers of a preset get its name, and the numbers never change', () => {
  const capture = { width: 64, height: 32, white: 65535, unit: 1 };
  const nameOf = (kind: Kind, settings: ImportSettings, nearIsOne = false) =>
    withPresetRecognised(kind, settings, capture, nearIsOne).preset;
  const step = 1 / (65535 * 0.2495);
  const unreal: ImportSettings = {
    offset: [-32767, -32767],
    scale: [-step / 2, step / 2],
    unwritten: 'zero',
  };
  expect(nameOf('motion', unreal)).toBe('unreal');
  expect(nameOf('motion', { scale: [1 / 64, -1 / 32] })).toBe('blender');
  expect(nameOf('motion', {})).toBe('uv');
  expect(nameOf('motion', { scale: [3, 3] })).toBeUndefined();
  expect(nameOf('depth', { scale: [1 / 65535] }, true)).toBe('reversed');
  expect(nameOf('depth', { scale: [1 / 256], linearDepth: { near: 2, reversed: false } })).toBe('kitti');
});

test.each([
  [['ViewLayer.Denoising Depth.Z', 'ViewLayer.Depth.Z'], 'ViewLayer.Depth.Z'],
  [['Denoising Depth.Z', 'Z'], 'Z'],
  [['DepthOfField.R', 'N.Z', 'depth.Z'], 'depth.Z'],
  [['N.Z', 'P.Z', 'left.Z'], 'left.Z'],
  [
    ['FinalImageMovieRenderQueue_WorldDepth.A', 'FinalImageMovieRenderQueue_WorldDepth.R'],
    'FinalImageMovieRenderQueue_WorldDepth.R',
  ],
])('among %j, the depth is %s', (channelNames, depth) => {
  expect(guessChannels({ name: '', channelNames }, 'depth')).toEqual([depth]);
});

test('colour becomes Rec. 601 grey, and an array of signed integers is left for the lab to refuse', async () => {
  const grey: Target = { accepts: 'grey', dtype: 'u8' };
  expect(
    await open(await pictureFile('png', 'u16', { R: [65535], G: [0, 65535], B: [0, 0, 65535] }), grey),
  ).toEqual([76, 150, 29, 0]);
  expect((await importField(encodeNpy(createField('i16', [2, 2])), grey, {})).dtype).toBe('i16');
  expect(await open(encodeNpy(createField('u16', [1, 2], [65535, 257])), grey)).toEqual([255, 1]);
  expect(await open(encodeNpy(createField('f32', [1, 2], [255, 60])), grey, '0-255')).toEqual([255, 60]);
});

const ref = (hash: string): FileRef => ({ kind: 'file', name: 'capture.dds', hash, settings: {} });

test('a capture at render size grows to the other, unless it is of another frame', () => {
  const [specs, inputs] = [
    { depth: DEPTH, motion: MOTION },
    { depth: ref('a'), motion: ref('b') },
  ];
  expect(enlargeTogether(specs, inputs, { depth: [1707, 960], motion: [2560, 1440] })).toEqual({
    inputs: { depth: { ...ref('a'), settings: { size: [2560, 1440] } }, motion: ref('b') },
    facts: { capturedWidth: 1707, capturedHeight: 960 },
  });
  expect(enlargeTogether(specs, inputs, { depth: [512, 512], motion: [2560, 1440] })).toEqual({
    inputs,
    facts: {},
  });
});

test('a .texelscope file holds the document with its files, and notices damage', async () => {
  const content = Uint8Array.of(1, 2, 3);
  const hash = await sha256(content);
  const document = emptyDocument('motion');
  document.a.inputs.depth = ref(hash);
  const save = (bytes: Uint8Array) =>
    encodeArchive(encodeLink({ document, files: [] }), new Map([[hash, bytes]]));
  const archive = save(content);
  expect(isArchive(archive)).toBe(true);
  expect(await decodeArchive(archive)).toEqual({ document, files: [content] });
  await expect(decodeArchive(save(Uint8Array.of(4)))).rejects.toThrow('capture.dds');
  for (let length = 0; length < archive.length; length++)
    await expect(decodeArchive(archive.slice(0, length))).rejects.toThrow('cut short');
});
