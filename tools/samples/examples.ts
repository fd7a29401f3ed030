// Writes the data files in examples/, which the manual's commands read. All of them come from the samples.

import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname } from 'node:path';
import { bytesOf, createField, valueAt, type Dtype, type Field, type Fields } from '../../src/core/field';
import { encodeField, encoderFor } from '../../src/formats/encode';
import { decodeNpz } from '../../src/formats/npz';
import { UNREAL } from '../../src/formats/presets';
import { SENTINEL } from '../../src/labs/motion/model';
import { sampleCamera } from '../../src/labs/motion/presets';
import { consoleDump } from './consoleDump';
import { postcard } from './postcard';
import { drawHarbour, drawRoad } from './scenes';

/** The distance that Blender gives the sky. */
const SKY = 1e10;

const sample = (name: string) => decodeNpz(readFileSync(`public/samples/${name}.npz`));

function save(name: string, content: Uint8Array | string): void {
  mkdirSync(dirname(`examples/${name}`), { recursive: true });
  writeFileSync(`examples/${name}`, content);
}

const saveField = async (name: string, field: Field) => save(name, await encodeField(field, name));

/** One frame, as Blender would save it and as a capture of Unreal would hold it. */
async function saveFrame({ depth, geometry }: Fields): Promise<void> {
  const [height, width] = depth.shape;
  async function saveChannels(name: string, dtype: Dtype, channels: Record<string, (at: number) => number>) {
    const planes = Object.entries(channels).map(([channel, valueOf]) => {
      const field = createField(dtype, depth.shape);
      field.data.forEach((_, at) => (field.data[at] = valueOf(at)));
      return { name: channel, field, white: dtype === 'u16' ? 65535 : undefined };
    });
    save(name, await (await encoderFor(name))(planes, console.warn));
  }
  const moves = (at: number) => geometry.data[2 * at] !== SENTINEL[0];
  const motion = (at: number, axis: number) => (moves(at) ? valueAt(geometry, 2 * at + axis) : 0);
  const velocity = (at: number, clip: number) =>
    moves(at) ? Math.round(65535 * (clip * UNREAL.gain + UNREAL.zero)) : 0;

  await saveChannels('render.exr', 'f32', {
    'ViewLayer.Depth.Z': (at) => Math.min(SKY, sampleCamera.cameraNear / (1 - depth.data[at])),
    'ViewLayer.Vector.X': (at) => motion(at, 0) * width,
    'ViewLayer.Vector.Y': (at) => -motion(at, 1) * height,
  });
  await saveChannels('depth.dds', 'f32', { R: (at) => 1 - depth.data[at] });
  await saveChannels('velocity.dds', 'u16', {
    R: (at) => velocity(at, -2 * motion(at, 0)),
    G: (at) => velocity(at, 2 * motion(at, 1)),
  });
}

function objOf({ vertices, indices }: Fields): string {
  const lines = (keyword: string, { data }: Field, text: (value: number) => string) =>
    Array.from(
      { length: data.length / 3 },
      (_, row) => `${keyword} ${Array.from(data.subarray(3 * row, 3 * row + 3), text).join(' ')}\n`,
    );
  return [
    ...lines('v', vertices, (value) => value.toFixed(3)),
    ...lines('f', indices, (index) => `${index + 1}`),
  ].join('');
}

const meadow = sample('motion-meadow');
await saveField('colour.png', meadow.colour);
await saveFrame(meadow);

const courtyard = sample('vision-courtyard');
await saveField('previous.jpg', courtyard.previous);
await saveField('next.jpg', courtyard.next);

save('knot.obj', objOf(sample('refit-knot')));

for (const [name, draw] of Object.entries({ harbour: drawHarbour, road: drawRoad })) {
  const { tiled } = consoleDump('ps2', (width, height) => postcard(draw, width, height));
  save(`dumps/${name}.bin`, bytesOf(tiled));
}
