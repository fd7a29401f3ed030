import { InputError } from '../core/errors';
import { Reader } from './binary';
import { checkCanHold } from './inflate';
import { checkPictureSize } from './picture';

// Annex B of ITU-T T.81. A decoder allocates what the header asks for, and fills a file that is cut short with grey.

const [START_OF_SCAN, END_OF_IMAGE] = [0xda, 0xd9];
const HUFFMAN_FRAMES = [0xc0, 0xc1, 0xc2];
/** Each scan passes over the whole picture, however short it is. Encoders write about ten. */
const MAX_SCANS = 200;

/** The most that it can shrink data by: a bit for each 8 × 8 block of luma, with three channels to a texel. */
export const JPEG_RATIO = 8 * 64 * 3;

export interface JpegFrame {
  width: number;
  height: number;
  components: number;
}

/** Inside a scan, 0xff is always followed by a marker or by 0. */
function checkScans(bytes: Uint8Array, start: number): void {
  let scans = 1;
  for (
    let at = bytes.indexOf(0xff, start);
    bytes[at + 1] !== END_OF_IMAGE;
    at = bytes.indexOf(0xff, at + 1)
  ) {
    if (at < 0) throw new InputError('it is cut short: its end marker is missing');
    if (HUFFMAN_FRAMES.includes(bytes[at + 1])) throw new InputError('it is damaged: it has a second frame');
    if (bytes[at + 1] === START_OF_SCAN && ++scans > MAX_SCANS)
      throw new InputError(`it has more than the limit of ${MAX_SCANS} scans`);
  }
}

/** Refuses what a decoder should not be given. */
export function readJpegFrame(bytes: Uint8Array): JpegFrame {
  const reader = new Reader(bytes, 2, false);
  const frames: JpegFrame[] = [];
  for (let marker = 0; marker !== START_OF_SCAN;) {
    if (reader.u8() !== 0xff) throw new InputError('it is damaged: a JPEG marker is missing');
    do marker = reader.u8();
    while (marker === 0xff);
    const segment = new Reader(reader.take(reader.u16() - 2), 0, false);
    if (!HUFFMAN_FRAMES.includes(marker)) continue;
    const [bits, height, width, components] = [segment.u8(), segment.u16(), segment.u16(), segment.u8()];
    if (bits !== 8) throw new InputError(`its ${bits}-bit samples are not supported`);
    checkPictureSize(width, height, 4);
    checkCanHold(bytes.length, 3 * width * height, JPEG_RATIO);
    frames.push({ width, height, components });
  }
  if (frames.length === 0)
    throw new InputError('it is damaged, or is a lossless or arithmetic-coded JPEG, which is not supported');
  if (frames.length > 1) throw new InputError('it is damaged: it has a second frame');
  checkScans(bytes, reader.at);
  return frames[0];
}
