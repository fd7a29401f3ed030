import { InputError } from '../../../core/errors';
import { own } from '../../../core/records';
import { surfaceBytesOf, texelFormats, type TexelFormat } from '../../../core/texels/texelFormats';
import { Reader } from '../../../formats/binary';
import { formatOf } from '../../../formats/decode';
import type { Texture } from '../../../formats/texture';

// The files in which a user's own compressor hands over its blocks.

const HEADER_BYTES = 16;
const ASTC_MAGIC = [0x13, 0xab, 0xa1, 0x5c];
/** By the format's number in a PKM header. 0 is ETC1. */
// prettier-ignore
const PKM_FORMATS: Record<number, string> = {
  0: 'etc2-rgb', 1: 'etc2-rgb', 3: 'etc2-rgba', 4: 'etc2-rgba1', 5: 'eac-r11', 6: 'eac-rg11', 7: 'eac-r11s', 8: 'eac-rg11s',
  9: 'etc2-rgb', 10: 'etc2-rgba', 11: 'etc2-rgba1',
};

function afterHeader(
  file: Uint8Array,
  format: TexelFormat | undefined,
  width: number,
  height: number,
): Texture {
  if (!format) throw new InputError('its format is not supported');
  const elements = new Reader(file, HEADER_BYTES).take(surfaceBytesOf(format, width, height));
  return { format, width, height, levels: 1, layers: 1, layer: () => elements };
}

/** What Arm's astcenc writes. Sides take 24 bits. */
function readAstc(file: Uint8Array): Texture {
  const side = (at: number) => file[at] | (file[at + 1] << 8) | (file[at + 2] << 16);
  const format = file[6] === 1 ? own(texelFormats, `astc-${file[4]}x${file[5]}`) : undefined;
  return afterHeader(file, format, side(7), side(10));
}

/** What Ericsson's etcpack and Android's etc1tool write. It is big-endian. */
function readPkm(file: Uint8Array): Texture {
  const word = (at: number) => (file[at] << 8) | file[at + 1];
  return afterHeader(file, own(texelFormats, PKM_FORMATS[word(6)] ?? ''), word(12), word(14));
}

/** The elements of a DDS, KTX2, .astc or .pkm file as they are stored; none for any other picture. */
export async function storedTexture(file: Uint8Array): Promise<Texture | undefined> {
  if (ASTC_MAGIC.every((byte, at) => file[at] === byte)) return readAstc(file);
  if (file.length >= HEADER_BYTES && new Reader(file).text(4) === 'PKM ') return readPkm(file);
  if (formatOf(file) === 'DDS') return (await import('../../../formats/dds')).readDds(file);
  if (formatOf(file) === 'KTX2') {
    const texture = (await import('../../../formats/ktx2')).readKtx2(file);
    // Blocks that are stored mirrored would have to be encoded again.
    return texture.flipX || texture.flipY ? undefined : texture;
  }
  return undefined;
}
