import { bitsOf, bytesOf, createField, fieldFromBytes, valueAt } from '../../../core/field';
import { clamp } from '../../../core/numbers';
import { surfaceBytesOf, texelFormats, type TexelFormat } from '../../../core/texels/texelFormats';
import { encodeSurface } from '../../../core/texels/surface';
import { joinBytes } from '../../../formats/binary';
import { formatOf } from '../../../formats/decode';
import { encoderFor } from '../../../formats/encode';
import { importPlanes } from '../../../formats/importField';
import { readPlanes, type Plane } from '../../../formats/picture';
import { colourChannels, isFloat, recast, whiteOf, type Warn } from '../../../formats/planes';
import { pictureOfTexture } from '../../../formats/texture';
import { layoutOf } from '../layout';
import type { DetileParams } from '../params';
import { detileReference } from '../reference';
import { formatNameOf } from '../texelFormats';

// The modder's round trip: one level out of a dump as a picture, and an edited picture back into the same bytes.

interface Level {
  name: string;
  format: TexelFormat;
  /** Of one layer, in texels. */
  width: number;
  height: number;
  /** Each layer's elements, in plain rows. */
  layers: Uint8Array[];
}

const loadDds = () => import('../../../formats/dds');
const asField = (bytes: Uint8Array) => fieldFromBytes('u8', [bytes.length], bytes);

function levelOf(dump: Uint8Array, params: DetileParams): Level {
  const name = formatNameOf(params);
  const format = texelFormats[name];
  const { columns, rows } = layoutOf(params);
  const side = (texels: number, elementSide: number, blockSide: number, elements: number) =>
    elementSide === blockSide ? Math.max(1, texels >> params.mipLevel) : elements * blockSide;
  const [width, height] = [
    side(params.width, params.elementWidth, format.blockWidth, columns),
    side(params.height, params.elementHeight, format.blockHeight, rows),
  ];
  const all = bytesOf(
    detileReference({ params: { ...params, direction: 'detile' }, inputs: { tiled: asField(dump) } }).linear,
  );
  const layerBytes = surfaceBytesOf(format, width, height);
  const layers = Array.from({ length: params.layers }, (_, layer) =>
    all.subarray(layer * layerBytes, (layer + 1) * layerBytes),
  );
  return { name, format, width, height, layers };
}

function planesOf({ format, width, height }: Level, elements: Uint8Array): Promise<Plane[]> {
  return readPlanes(pictureOfTexture({ format, width, height, levels: 1, layers: 1, layer: () => elements }));
}

/** A picture has no negative integers, so a signed channel's −1 to 1 lies between its black and white. */
const isSigned = ({ field }: Plane) => field.dtype.startsWith('i');

/** A stencil stays out of the picture, and as it is. */
const isPainted = ({ name }: Plane) => name !== 'stencil';

function shareAt(plane: Plane, at: number): number {
  const share = valueAt(plane.field, at) / whiteOf(plane);
  return isSigned(plane) ? (Math.max(share, -1) + 1) / 2 : share;
}

export async function levelAsDds(dump: Uint8Array, params: DetileParams): Promise<Uint8Array> {
  const { name, width, height, layers } = levelOf(dump, params);
  return (await loadDds()).writeDds(name, width, height, layers.length, joinBytes(layers));
}

/** Layers lie one below the other. */
export async function levelAsPng(dump: Uint8Array, params: DetileParams, warn: Warn): Promise<Uint8Array> {
  const level = levelOf(dump, params);
  const layers = await Promise.all(level.layers.map((elements) => planesOf(level, elements)));
  const stacked = layers[0].filter(isPainted).map((first, channel): Plane => {
    const bytes = joinBytes(layers.map((planes) => bytesOf(planes[channel].field)));
    const plane = {
      ...first,
      field: fieldFromBytes(first.field.dtype, [layers.length * level.height, level.width], bytes),
    };
    if (!isSigned(plane)) return plane;
    const shares = new Float32Array(plane.field.data.length).map((_, at) => shareAt(plane, at));
    return { name: plane.name, field: createField('f32', plane.field.shape, shares) };
  });
  return (await encoderFor('.png'))(stacked, warn);
}

/**
 * Lays `edited`, from its texel `first` on, over `original`, and marks what differs. A value that the edited file
 * holds as well as it can counts as unchanged, so that what it cannot hold, such as a float above 1, survives.
 */
function applyEdits(original: Plane, edited: Plane, first: number, changed: Uint8Array): void {
  const exact = isFloat(edited.field);
  const slack = exact ? 0 : 0.5 / whiteOf(edited) + 0.51 / 65535;
  const places: number[] = [];
  const values: number[] = [];
  for (let at = 0; at < changed.length; at++) {
    const [before, after] = [shareAt(original, at), shareAt(edited, first + at)];
    if (exact ? Object.is(Math.fround(before), after) : Math.abs(clamp(before || 0, 0, 1) - after) <= slack)
      continue;
    places.push(at);
    values.push(isSigned(original) ? 2 * after - 1 : after);
  }
  const white = whiteOf(original);
  const stored = bitsOf(
    recast(createField('f32', [values.length], values), original.field.dtype, white, [
      isSigned(original) ? -white : 0,
      white,
    ]),
  );
  const target = bitsOf(original.field);
  places.forEach((at, index) => {
    changed[at] |= Number(target[at] !== stored[index]);
    target[at] = stored[index];
  });
}

async function editedElements(level: Level, file: Uint8Array): Promise<Uint8Array[]> {
  const { format, width, height, layers } = level;
  const texture = formatOf(file) === 'DDS' ? (await loadDds()).readDds(file) : undefined;
  const isArray = texture?.width === width && texture.height === height && texture.layers === layers.length;
  if (isArray && texture.format === format) return layers.map((_, layer) => texture.layer(layer));

  const result = [];
  for (const [layer, original] of layers.entries()) {
    const all = await importPlanes(file, isArray ? { layer } : {});
    const [rows, columns] = all[0].field.shape;
    const neededRows = isArray ? height : height * layers.length;
    if (columns !== width || rows !== neededRows)
      throw new Error(`it is ${columns} × ${rows}, and this level is ${width} × ${neededRows}`);
    const alpha = all.find(({ name }) => /(^|\.)A$/.test(name)) ?? all[3];
    const colours = colourChannels(all)
      .map((at) => all[at])
      .filter((plane) => plane !== alpha);
    const planes = await planesOf(level, original);
    const changed = new Uint8Array(width * height);
    planes.forEach((plane, channel) => {
      // A picture that was saved without alpha leaves the texture's as it is.
      const source = plane.name === 'A' && channel > 0 ? alpha : colours[colours.length === 1 ? 0 : channel];
      if (source && isPainted(plane))
        applyEdits(plane, source, isArray ? 0 : layer * changed.length, changed);
    });
    result.push(
      encodeSurface(
        planes.map(({ field }) => field),
        format,
        { original, changed },
      ),
    );
  }
  return result;
}

/** The whole dump, with only the elements that the picture changes written anew. */
export async function patchLevel(
  dump: Uint8Array,
  params: DetileParams,
  picture: Uint8Array,
): Promise<{ file: Uint8Array; changedBytes: number }> {
  const linear = asField(joinBytes(await editedElements(levelOf(dump, params), picture)));
  const file = bytesOf(
    detileReference({ params: { ...params, direction: 'tile' }, inputs: { linear, tiled: asField(dump) } })
      .tiled,
  );
  return { file, changedBytes: file.reduce((count, byte, at) => count + Number(byte !== dump[at]), 0) };
}
