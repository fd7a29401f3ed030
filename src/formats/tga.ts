import { InputError } from '../core/errors';
import { bytesOf, createField, fieldFromBytes } from '../core/field';
import { joinBytes, Reader } from './binary';
import { BGRA_MASKS, FIVE_BIT_MASKS, maskedPicture, usesFourthByte } from './bitMasks';
import { checkCanHold } from './inflate';
import { oriented } from './orient';
import { withPalette } from './palette';
import {
  checkPictureSize,
  interleavedPicture,
  readPlanes,
  type Picture,
  type Plane,
  type Selection,
} from './picture';
import { fitChannels, interleave, isGreyWithAlpha, recast, type Warn } from './planes';
import { asUnorm } from './storing';
import {
  GREY,
  INDEXED,
  readTgaHeader,
  TGA_FOOTER,
  TGA_HEADER_BYTES,
  TOP_DOWN,
  TRUE_COLOUR,
  type TgaHeader,
} from './tgaHeader';
import { unpackBits } from './topDownBits';

/** The most that runs can shrink data by is under this. */
const RUN_RATIO = 128;

/** A packet holds up to 128 texels, or one that repeats as often. It may run on into the next row. */
function expandRuns(reader: Reader, length: number, texelBytes: number): Uint8Array {
  checkCanHold(reader.bytes.length, length, RUN_RATIO);
  const [texels, { bytes }] = [new Uint8Array(length), reader];
  for (let to = 0; to < length;) {
    const code = reader.u8();
    const end = to + ((code & 127) + 1) * texelBytes;
    if (end > length) throw new InputError('it is damaged: a run passes the end of the picture');
    for (let from = reader.skip(code > 127 ? texelBytes : end - to); from < reader.at;)
      texels[to++] = bytes[from++];
    for (; to < end; to++) texels[to] = texels[to - texelBytes];
  }
  return texels;
}

/** Many writers keep alpha in the fourth byte without saying so in the header. */
function colourPicture(
  texels: Uint8Array,
  width: number,
  height: number,
  bits: number,
  alphaBits: number,
): Picture {
  if (bits <= 16)
    return maskedPicture(texels, width, height, 16, {
      ...FIVE_BIT_MASKS,
      A: alphaBits === 1 && bits === 16 ? 0x8000 : 0,
    });
  const hasAlpha = bits === 32 && (alphaBits > 0 || usesFourthByte(texels));
  return maskedPicture(texels, width, height, bits, { ...BGRA_MASKS, ...(!hasAlpha && { A: 0 }) });
}

async function paletteOf(
  entries: Uint8Array,
  { firstIndex, entryCount, entryBits, alphaBits }: TgaHeader,
): Promise<Uint8Array[]> {
  const picture = colourPicture(entries, entryCount, 1, entryBits, alphaBits);
  return (await readPlanes(picture)).map(({ field, white }) =>
    joinBytes([new Uint8Array(firstIndex), bytesOf(recast(field, 'u8', 255 / white!))]),
  );
}

async function storedPicture(bytes: Uint8Array, header: TgaHeader, selection: Selection): Promise<Picture> {
  const { kind, hasRuns, width, height, bits, alphaBits, entryCount, entryBits } = header;
  const texelBytes = Math.ceil(bits / 8);
  checkPictureSize(width, height, texelBytes);
  const reader = new Reader(bytes, TGA_HEADER_BYTES + header.idBytes);
  const entries = reader.take(entryCount * Math.ceil(entryBits / 8));
  const length = height * (bits === 1 ? Math.ceil(width / 8) : width * texelBytes);
  const texels = hasRuns ? expandRuns(reader, length, texelBytes) : reader.take(length);
  if (kind === TRUE_COLOUR) return colourPicture(texels, width, height, bits, alphaBits);
  if (kind === INDEXED) {
    const indices = fieldFromBytes(bits === 8 ? 'u8' : 'u16', [height, width, 1], texels);
    return withPalette(
      interleavedPicture(indices, [{ name: 'index' }]),
      await paletteOf(entries, header),
      selection,
    );
  }
  if (bits > 1) return maskedPicture(texels, width, height, bits, { Y: 0xff, A: 0xff00 });
  // Only Pillow writes a bit for each texel.
  const field = createField('u8', [height, width, 1]);
  unpackBits(texels, 1, width, field.data);
  return interleavedPicture(field, [{ name: 'Y', white: 1 }]);
}

export async function decodeTga(bytes: Uint8Array, selection: Selection): Promise<Picture> {
  const header = readTgaHeader(bytes);
  return oriented(await storedPicture(bytes, header, selection), {
    flipX: header.rightToLeft,
    flipY: !header.topDown,
  });
}

/** Uncompressed, from the top down. */
export function encodeTga(planes: Plane[], warn: Warn): Uint8Array {
  const kept = asUnorm(fitChannels(planes, isGreyWithAlpha(planes) ? [2] : [1, 3, 4], warn), 'u8', warn);
  const [height, width] = kept[0].shape;
  const isGrey = kept.length < 3;
  const alphaBits = kept.length % 2 ? 0 : 8;
  return joinBytes([
    Uint8Array.of(0, 0, isGrey ? GREY : TRUE_COLOUR),
    new Uint8Array(9),
    width + 65536 * height,
    Uint8Array.of(8 * kept.length, TOP_DOWN | alphaBits),
    bytesOf(interleave(isGrey ? kept : [kept[2], kept[1], kept[0], ...kept.slice(3)])),
    0,
    0,
    TGA_FOOTER,
  ]);
}
