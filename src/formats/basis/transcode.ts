import start, { type Transcoder } from 'virtual:basis-transcoder';
import { InputError } from '../../core/errors';
import { wasmOf } from '../inlineWasm';
import { callFromWasm, callIntoWasm } from './calls';
import type { Etc1sCodebooks, Etc1sImage, LevelSize } from './parts';

// Binomial's transcoder, asked for RGBA bytes.

const RGBA32 = 13;
const NO_FLAGS = 0;
/** As the output's row pitch and height, these ask for rows with no padding. */
const TIGHT_ROWS = [0, 0];
const USUAL_CHANNELS = [-1, -1];

/** Each picture gets a new instance, so its memory is given back and a damaged file cannot spoil the next. */
async function startTranscoder(): Promise<Transcoder> {
  const wasmBinary = await wasmOf(import('three/examples/jsm/libs/basis/basis_transcoder.wasm?url&inline'));
  const transcoder = await start({ wasmBinary, callIntoWasm, callFromWasm, print() {}, printErr() {} });
  transcoder.initializeBasis();
  return transcoder;
}

function check(succeeded: boolean, part: string): void {
  if (!succeeded) throw new InputError(`it is damaged: its ${part} do not decode`);
}

function dimensionsOf({ width, height, level }: LevelSize): number[] {
  return [Math.ceil(width / 4), Math.ceil(height / 4), width, height, level];
}

export async function transcodeUastc(blocks: Uint8Array, size: LevelSize): Promise<Uint8Array> {
  const transcoder = await startTranscoder();
  const texels = size.width * size.height;
  const rgba = new Uint8Array(4 * texels);
  const [hasAlpha, isVideo] = [true, false];
  const image = [...dimensionsOf(size), 0, blocks.length, NO_FLAGS, hasAlpha, isVideo, ...TIGHT_ROWS];
  check(
    transcoder.transcodeUASTCImage(RGBA32, rgba, texels, blocks, ...image, ...USUAL_CHANNELS),
    'UASTC blocks',
  );
  return rgba;
}

/** Gives the last of `images`. Any before it are the frames of a video that it builds on. */
export async function transcodeEtc1s(
  { endpointCount, endpoints, selectorCount, selectors, tables, isVideo }: Etc1sCodebooks,
  levelData: Uint8Array,
  images: Etc1sImage[],
  size: LevelSize,
): Promise<Uint8Array> {
  const decoder = new (await startTranscoder()).LowLevelETC1SImageTranscoder();
  check(decoder.decodePalettes(endpointCount, endpoints, selectorCount, selectors), 'ETC1S codebooks');
  check(decoder.decodeTables(tables), 'ETC1S tables');
  const texels = size.width * size.height;
  const rgba = new Uint8Array(4 * texels);
  for (const { colour, alpha } of images) {
    const slices = [colour.offset, colour.length, alpha.offset, alpha.length];
    const image = [...dimensionsOf(size), ...slices, NO_FLAGS, alpha.length > 0, isVideo, ...TIGHT_ROWS];
    check(decoder.transcodeImage(RGBA32, rgba, texels, levelData, ...image), 'ETC1S slices');
  }
  return rgba;
}
