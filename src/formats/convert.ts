import type { ImportSettings } from '../core/document';
import { formatOf } from './decode';
import { encoderFor, extensionOf } from './encode';
import { importPlanes } from './importField';
import { pictureOf } from './opened';
import { flowFromKitti, kittiFromFlow, looksLikeKitti } from './kitti';
import { checkPictureSize } from './picture';
import type { Warn } from './planes';
import { valuesWere } from './storing';

/** These may hold a table, which is longer than any picture. */
const ARRAYS = ['npy', 'npz', 'raw', 'bin'];

/**
 * Writes a file's picture in the format that `outName` ends in. Between PNG and .flo, flow takes KITTI's encoding.
 * `warn` hears of every value that is clamped, rounded or rescaled on the way.
 */
export async function convertFile(
  bytes: Uint8Array,
  outName: string,
  settings: ImportSettings,
  warn: Warn,
): Promise<{ file: Uint8Array; channelNames: string[] }> {
  const encode = await encoderFor(outName);
  let planes = await importPlanes(bytes, settings);
  const [height, width] = planes[0].field.shape;
  if (!ARRAYS.includes(extensionOf(outName))) checkPictureSize(width, height);
  const { rounded = 0, overflowed = 0 } = (await pictureOf(bytes, settings)).narrowing ?? {};
  if (overflowed) warn(`${valuesWere(overflowed)} too large for 32-bit floats, and overflowed to infinity`);
  if (rounded) warn(`${valuesWere(rounded)} rounded from 64-bit floats to 32-bit`);
  const route = `${formatOf(bytes)} to ${extensionOf(outName)}`;
  if (route === 'PNG to flo' && looksLikeKitti(planes)) planes = flowFromKitti(planes, warn);
  if (route === '.flo to png' && planes.length === 2) planes = kittiFromFlow(planes, warn);
  return { file: await encode(planes, warn), channelNames: planes.map(({ name }) => name) };
}
