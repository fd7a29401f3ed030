import { strFromU8 } from 'fflate';
import { messageOf } from '../core/errors';
import { checkPictureSize, type Picture } from './picture';

export function isExr(bytes: Uint8Array): boolean {
  return strFromU8(bytes.subarray(0, 4), true) === '\x76\x2f\x31\x01';
}

/** Every channel comes as f32; those of a named part are called `part.channel`. */
export async function decodeExr(bytes: Uint8Array): Promise<Picture> {
  checkDataWindow(bytes);
  const { decodeExr: decodeLayers, init } = await import('exrs');
  await init();
  let image;
  try {
    image = decodeLayers(bytes);
  } catch (cause) {
    throw new Error(
      `this OpenEXR file is damaged, cut short or of an unsupported kind (${messageOf(cause)})`,
      { cause },
    );
  }
  const { width, height, layers } = image;
  const channels = layers.flatMap((layer) =>
    layer.channelNamesAlphabetical.map((name) => ({
      name: layer.name && layers.length > 1 ? `${layer.name}.${name}` : name,
      read: () => {
        const data = layer.getInterleavedPixels([name])!;
        if (data.length !== width * height)
          throw new Error(`channel ${name} is not the size of the first part`);
        return { dtype: 'f32', shape: [height, width], data } as const;
      },
    })),
  );
  return { width, height, channels };
}

/** The decoder allocates whatever the header asks for, so its size is looked at first. */
function checkDataWindow(bytes: Uint8Array): void {
  const ATTRIBUTE = 'dataWindow\0box2i\0\x10\0\0\0';
  const found = strFromU8(bytes.subarray(0, 2 ** 20), true).indexOf(ATTRIBUTE);
  const start = found + ATTRIBUTE.length;
  if (found < 0 || start + 16 > bytes.length)
    throw new Error('this OpenEXR file is damaged or cut short: it has no data window');
  const [left, top, right, bottom] = new Int32Array(new Uint8Array(bytes.subarray(start, start + 16)).buffer);
  checkPictureSize(right - left + 1, bottom - top + 1);
}
