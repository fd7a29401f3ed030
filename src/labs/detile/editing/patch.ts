import { blaming, InputError } from '../../../core/errors';
import { createField } from '../../../core/field';
import { canEncode, encodeSurface } from '../../../core/texels/surface';
import { counted } from '../../../core/text';
import { joinBytes } from '../../../formats/binary';
import { hasHeader } from '../../../formats/decode';
import { importPlanes } from '../../../formats/importField';
import { readPlanes, type Plane } from '../../../formats/picture';
import { reframe } from '../../../formats/planes';
import { pictureOfTexture, type Texture } from '../../../formats/texture';
import { taskOf, type Dump } from '../dump';
import type { DetileParams } from '../params';
import { tileLevel } from '../reference';
import { paletteAmongTexels } from '../texels/palette';
import { storedTexture } from './compressed';
import { applyEdits, matchChannels } from './edits';
import { asShares, levelOf, planesOf, turned, type Level } from './level';

export interface Patch {
  /** The whole dump. */
  file: Uint8Array<ArrayBuffer>;
  changedBytes: number;
  /** Painted colours that the palette does not have. Each took its nearest entry. */
  missingColours: number;
}

/** Only a file in the level's own format need not be decoded, so one that cannot be read as it is stored may still serve. */
async function textureOf(file: Uint8Array): Promise<Texture | undefined> {
  return storedTexture(file).catch((error: unknown) => {
    if (error instanceof InputError && hasHeader(file)) return undefined;
    throw error;
  });
}

/** The elements of each layer, if the file holds just what the level does. */
function readyElements(level: Level, file: Uint8Array, texture?: Texture): Uint8Array[] | undefined {
  const { format, width, height, layers } = level;
  const layerBytes = layers[0].length;
  const bare =
    !texture && !hasHeader(file) && format.blockWidth > 1 && file.length === layers.length * layerBytes;
  if (bare) return layers.map((_, layer) => file.subarray(layer * layerBytes, (layer + 1) * layerBytes));
  const fits = texture?.width === width && texture.height === height && texture.layers === layers.length;
  return fits && texture.format === format ? layers.map((_, layer) => texture.layer(layer)) : undefined;
}

function colourAt(planes: Plane[], texel: number): number {
  return planes.reduce((colour, { field }) => 256 * colour + field.data[texel], 0);
}

/** Encodes again the elements in which `picture`, from its texel `first` on, differs from a layer. */
async function paintLayer(
  level: Level,
  original: Uint8Array,
  { picture, first }: { picture: Plane[]; first: number },
  missing: Set<number>,
): Promise<Uint8Array> {
  const { name, format, width, height, flipY } = level;
  const stored = await planesOf(level, original);
  const planes = picture[0].white === undefined ? stored : asShares(stored);
  const marks = createField('u8', [height, width]);
  matchChannels(planes, picture).forEach(
    (source, channel) => source && applyEdits(planes[channel], source, first, marks.data),
  );
  if (!marks.data.includes(1)) return original;
  if (!canEncode(format)) {
    throw new InputError(
      `there is no built-in encoder for ${name}: compress the picture to that format with your own tool, and give its .ktx2, .astc or .pkm file`,
    );
  }
  const changed = reframe(marks, { flipY }).data as Uint8Array;
  const fields = turned(level, planes).map(({ field }) => field);
  const elements = encodeSurface(fields, format, { original, changed });
  if (format.indexed) {
    const got = await planesOf(level, elements);
    marks.data.forEach((mark, texel) => {
      if (mark && colourAt(got, texel) !== colourAt(planes, texel)) missing.add(colourAt(planes, texel));
    });
  }
  return elements;
}

async function editedElements(level: Level, file: Uint8Array, missing: Set<number>): Promise<Uint8Array[]> {
  const { width, height, layers } = level;
  const texture = await textureOf(file);
  const ready = readyElements(level, file, texture);
  if (ready) return ready;

  const read = (layer?: number) =>
    texture && !hasHeader(file) ? readPlanes(pictureOfTexture(texture)) : importPlanes(file, { layer });
  const isArray = layers.length > 1 && texture?.layers === layers.length;
  const stacked = isArray ? undefined : await read();
  const neededRows = isArray ? height : height * layers.length;
  const result = [];
  for (const [layer, original] of layers.entries()) {
    const picture = stacked ?? (await read(layer));
    const [rows, columns] = picture[0].field.shape;
    if (columns !== width || rows !== neededRows)
      throw new InputError(`it is ${columns} × ${rows}, and this level is ${width} × ${neededRows}`);
    const first = isArray ? 0 : layer * width * height;
    result.push(await paintLayer(level, original, { picture, first }, missing));
  }
  return result;
}

/** Writes anew only the elements that the picture changes. */
export async function patchLevel(
  dump: Dump,
  params: DetileParams,
  picture: { name: string; bytes: Uint8Array },
): Promise<Patch> {
  const level = levelOf(dump, params);
  // With such a palette every texel would count as edited.
  const overlap = paletteAmongTexels(taskOf(dump, params));
  if (overlap)
    throw new InputError(
      `${overlap}. Give the palette's own file (--palette on the command line), or correct paletteOffset`,
    );
  const missing = new Set<number>();
  const linear = joinBytes(await blaming(picture.name, () => editedElements(level, picture.bytes, missing)));
  const file = new Uint8Array(dump.tiled);
  tileLevel(linear, file, params);
  let changedBytes = 0;
  for (let at = 0; at < file.length; at++) changedBytes += Number(file[at] !== dump.tiled[at]);
  return { file, changedBytes, missingColours: missing.size };
}

/** Such as "12 bytes changed; 3 colours were not in the palette, and took the nearest entry". */
export function describePatch({ changedBytes, missingColours }: Patch): string {
  const changed = `${counted(changedBytes, 'byte')} changed`;
  if (missingColours === 0) return changed;
  const were = missingColours === 1 ? 'was' : 'were';
  return `${changed}; ${counted(missingColours, 'colour')} ${were} not in the palette, and took the nearest entry`;
}
