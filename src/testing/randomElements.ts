import { sha256 } from '../core/bytes';
import { bytesOf, type Field } from '../core/field';
import { randomSource } from '../core/numbers';
import { decodeSurface } from '../core/texels/surface';
import { surfaceBytesOf, texelFormats } from '../core/texels/texelFormats';
import { joinBytes } from '../formats/binary';

/** Enough blocks to meet every mode and partition of BC6H and BC7. */
export const RANDOM_SIDE = 512;

export async function decodeRandomElements(
  name: string,
): Promise<{ bytes: Uint8Array<ArrayBuffer>; planes: Field[]; digest: string }> {
  const format = texelFormats[name];
  const random = randomSource(1);
  const bytes = new Uint8Array(surfaceBytesOf(format, RANDOM_SIDE, RANDOM_SIDE)).map(() => 256 * random());
  // A BC7 block with no mode is reserved, and drivers differ on its alpha.
  if (name === 'bc7') for (let at = 0; at < bytes.length; at += 16) bytes[at] ||= 128;
  const planes = decodeSurface(bytes, format, RANDOM_SIDE, RANDOM_SIDE);
  return { bytes, planes, digest: (await sha256(joinBytes(planes.map(bytesOf)))).slice(0, 16) };
}
