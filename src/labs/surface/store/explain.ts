import { bitsToFloat } from '../../../core/float';
import { isNanHalf } from '../../../core/half';
import type { Task } from '../../../core/lab';
import type { Cell, Explanation, Step, Texel } from '../../../core/panels';
import { counted, formatNumber, hex } from '../../../core/text';
import {
  CHANNEL_NAMES,
  decodeCode,
  decodePixels,
  formatOf,
  readCode,
  writeCode,
  type Format,
} from '../pixelFormats';
import type { StoreParams } from '../params';
import {
  afterDecode,
  afterEncode,
  applyPiece,
  landedBytes,
  piecesOf,
  storeAt,
  type Piece,
  type Store,
} from './reference';

const MAX_LISTED_STORES = 24;

/** Replays the first `count` stores on one pixel. `visit` sees its bytes after each that reaches it. */
function replayPixel(
  { params, inputs: { surface, stores } }: Task<StoreParams>,
  { x, y }: Texel,
  count: number,
  visit?: (index: number, piece: Piece, bytes: Uint8Array) => void,
): Uint8Array {
  const format = formatOf(params);
  const start = y * surface.shape[1] + x * format.pixelBytes;
  const bytes = Uint8Array.from(surface.data.subarray(start, start + format.pixelBytes));
  for (let index = 0; index < count; index++) {
    if (stores.data[4 * index + 1] !== y) continue;
    const piece = piecesOf(storeAt(stores, index), surface, format.pixelBytes).find(
      ({ pixelX }) => pixelX === x,
    );
    if (!piece) continue;
    applyPiece(format, bytes, 0, piece, params.originalQuirks);
    visit?.(index, piece, bytes);
  }
  return bytes;
}

function codesOf({ stored, channelBytes }: Format, bytes: Uint8Array): number[] {
  return Array.from(stored, (_, channel) => readCode(bytes, channel * channelBytes, channelBytes));
}

function channelNames({ stored }: Format): string[] {
  return Array.from(stored, (letter) => CHANNEL_NAMES[letter]);
}

/** Whether a piece writes any byte of a channel. */
function reaches({ offset, count }: Piece, channel: number, { channelBytes }: Format): boolean {
  return offset < (channel + 1) * channelBytes && offset + count > channel * channelBytes;
}

/** What a typed access sees of a code. */
function typedValue(format: Format, code: number): string {
  const { kind, channelBytes } = format;
  if (kind === 'unsigned') return String(code);
  if (kind === 'signed') return String((code << (32 - 8 * channelBytes)) >> (32 - 8 * channelBytes));
  if (kind === 'half' && isNanHalf(code)) return code & 0x200 ? 'NaN' : 'sNaN';
  return formatNumber(bitsToFloat(decodeCode(format, code)), kind === 'half' ? 'f16' : 'f32');
}

function tracePiece(task: Task<StoreParams>, index: number, y: number, piece: Piece): Step {
  const stored = formatOf(task.params);
  const format: Format = task.params.originalQuirks ? stored : { ...stored, kind: 'unsigned' };
  const { channelBytes, pixelBytes } = format;
  const partial = piece.count < pixelBytes;
  const before = codesOf(format, replayPixel(task, { x: piece.pixelX, y }, index));
  const encoded = before.map((code) => afterEncode(format, code));
  const bytes = new Uint8Array(pixelBytes);
  encoded.forEach((code, channel) => writeCode(bytes, channel * channelBytes, channelBytes, code));
  writeCode(bytes, piece.offset, piece.count, piece.value);
  const merged = codesOf(format, bytes);
  const after = merged.map((code) => afterDecode(format, code));

  const asCode = (code: number) => hex(code, 2 * channelBytes);
  const asValue = (code: number) => typedValue(format, code);
  const against =
    (earlier: number[]) =>
    (code: number, channel: number): Cell =>
      code === earlier[channel] ? asCode(code) : { text: asCode(code), tone: 'marked' };
  const skipped = before.map((): Cell => ({ text: 'skipped', tone: 'muted' }));
  const damaged = (partial && String(before) !== String(encoded)) || String(merged) !== String(after);
  const fault =
    format.kind === 'half' ? 'Encode makes a signalling NaN quiet.' : 'The two lowest codes both mean −1.';
  return {
    title: `Pixel (${piece.pixelX}, ${y}): ${partial ? `${counted(piece.count, 'byte')} from byte ${piece.offset}` : 'all of it'}`,
    text: damaged ? fault : partial ? 'The rest comes back unharmed.' : 'Nothing needs loading.',
    table: {
      head: ['', ...channelNames(format)],
      rows: [
        ['before', ...before.map(asCode)],
        ['load', ...(partial ? before.map(asValue) : skipped)],
        ['encode', ...(partial ? encoded.map(against(before)) : skipped)],
        [
          'merge',
          ...merged.map((code, channel): Cell =>
            reaches(piece, channel, format) ? { text: asCode(code), tone: 'chosen' } : asCode(code),
          ),
        ],
        ['decode', ...merged.map(asValue)],
        ['after', ...after.map(against(merged))],
      ],
    },
  };
}

/** Why some of a store's bytes are dropped, if any are. */
function dropReason(store: Store, { surface }: Task['inputs']): string | undefined {
  const dropped = store.count - landedBytes(store, surface);
  if (dropped === 0) return undefined;
  if (store.y < 0 || store.y >= surface.shape[0])
    return `Row ${store.y} is off the surface, so the whole store is dropped.`;
  if (store.x < 0) return 'It starts left of the row, so the whole store is dropped.';
  return `The row ends after ${counted(surface.shape[1], 'byte')}, which drops ${counted(dropped, 'byte')}. Nothing wraps.`;
}

/** One store's round trip through each pixel that it reaches. */
export function traceStore(task: Task<StoreParams>, index: number): Step[] {
  const store = storeAt(task.inputs.stores, index);
  const pieces = piecesOf(store, task.inputs.surface, formatOf(task.params).pixelBytes);
  const reason = dropReason(store, task.inputs);
  return [
    ...pieces.map((piece) => tracePiece(task, index, store.y, piece)),
    ...(reason ? [{ title: 'Dropped', text: reason }] : []),
  ];
}

export function explainPixel(task: Task<StoreParams>, texel: Texel): Explanation | undefined {
  const { surface, stores } = task.inputs;
  const format = formatOf(task.params);
  if (texel.x * format.pixelBytes >= surface.shape[1] || texel.y >= surface.shape[0]) return undefined;
  const digits = 2 * format.channelBytes;
  const first = codesOf(format, replayPixel(task, texel, 0));
  const latest: { index: number; piece: Piece; codes: number[] }[] = [];
  let reached = 0;
  const bytes = replayPixel(task, texel, stores.shape[0], (index, piece, now) => {
    reached++;
    if (latest.push({ index, piece, codes: codesOf(format, now) }) > MAX_LISTED_STORES) latest.shift();
  });
  const history = latest.map(({ index, piece, codes }): Cell[] => [
    `store ${index + 1}`,
    ...codes.map((code, channel): Cell => ({
      text: hex(code, digits),
      tone: reaches(piece, channel, format) ? 'chosen' : 'muted',
    })),
  ]);
  const start = texel.x * format.pixelBytes;
  return {
    steps: [
      {
        title: `Pixel (${texel.x}, ${texel.y}) is bytes ${start} to ${start + format.pixelBytes - 1} of its row`,
        text: `It is reached by ${counted(reached, 'store')}${reached > latest.length ? `; these are the last ${latest.length}` : ''}.`,
        table: {
          head: ['', ...channelNames(format)],
          rows: [['at first', ...first.map((code) => hex(code, digits))], ...history],
        },
      },
      {
        title: 'Decoded',
        text: `As ${task.params.channelOrder} ${task.params.dataType}${format.srgb ? ', with the sRGB curve undone' : ''}.`,
        table: {
          rows: Array.from(decodePixels(format, bytes), (bits, lane) => [
            CHANNEL_NAMES['rgba'[lane]],
            formatNumber(bitsToFloat(bits)),
            hex(bits, 8),
          ]),
        },
      },
    ],
  };
}
