import type { ImportSettings } from '../core/document';
import { formatOf } from './decode';
import { encoderFor, extensionOf } from './encode';
import { importPlanes } from './importField';
import { pictureOf } from './opened';
import { flowFromKitti, kittiFromFlow, looksLikeKitti } from './kitti';
import { checkPictureSize, type Plane } from './picture';
import { countValues, type Warn } from './planes';
import { valuesWere } from './storing';

/** These may hold a table, which is longer than any picture. */
const ARRAYS = ['npy', 'npz', 'raw', 'bin'];

async function tellWhatReadingChanged(
  bytes: Uint8Array,
  settings: ImportSettings,
  planes: Plane[],
  warn: Warn,
): Promise<void> {
  const { rounded = 0, overflowed = 0 } = (await pictureOf(bytes, settings)).narrowing ?? {};
  if (overflowed) warn(`${valuesWere(overflowed)} too large for 32-bit floats, and overflowed to infinity`);
  if (rounded) warn(`${valuesWere(rounded)} rounded from 64-bit floats to 32-bit`);
  if (!(settings.scale || settings.offset || settings.squared || settings.linearDepth)) return;
  warn('The values were rescaled as --import says, and rounded to f32');
  const infinite = planes.reduce(
    (sum, { field }) => sum + countValues(field, (value) => Math.abs(value) === Infinity),
    0,
  );
  if (infinite) warn(`${valuesWere(infinite)} infinite already, or overflowed to infinity`);
}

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
  await tellWhatReadingChanged(bytes, settings, planes, warn);
  const route = `${formatOf(bytes)} to ${extensionOf(outName)}`;
  if (route === 'PNG to flo' && looksLikeKitti(planes)) planes = flowFromKitti(planes, warn);
  if (route === '.flo to png' && planes.length === 2) planes = kittiFromFlow(planes, warn);
  return { file: await encode(planes, warn), channelNames: planes.map(({ name }) => name) };
}
