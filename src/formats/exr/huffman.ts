import { InputError } from '../../core/errors';
import { Reader } from '../binary';
import { TopDownBits } from '../topDownBits';

const LONGEST_CODE = 58;
/** Codes up to this long are found by one look-up. */
const TABLE_BITS = 14;
const LONG_ZERO_RUN = 63;

/** The symbols of each code length. A length past the longest stands for a run of unused symbols. */
function readSymbols(bits: TopDownBits, lowest: number, highest: number): number[][] {
  const symbols = Array.from({ length: LONGEST_CODE + 1 }, (): number[] => []);
  for (let symbol = lowest; symbol <= highest;) {
    const length = bits.read(6);
    if (length === LONG_ZERO_RUN) symbol += bits.read(8) + 6;
    else if (length > LONGEST_CODE) symbol += length - LONGEST_CODE + 1;
    else symbols[length].push(symbol++);
  }
  return symbols;
}

/** OpenEXR's canonical Huffman code for 16-bit values, in which the longest codes have the lowest numbers. */
export function decodeHuffman(packed: Uint8Array, count: number): Uint16Array {
  const damaged = () => new InputError('it is damaged: its Huffman code does not decode');
  const reader = new Reader(packed);
  const [lowest, repeatSymbol, , bitCount] = Array.from({ length: 5 }, reader.u32);
  if (repeatSymbol > 65536) throw damaged();
  const bits = new TopDownBits(packed.subarray(reader.at));
  const symbols = readSymbols(bits, lowest, repeatSymbol);
  bits.position = 8 * Math.ceil(bits.position / 8);
  const end = bits.position + bitCount;

  const firstCode = new Int32Array(LONGEST_CODE + 1);
  const table = new Int32Array(1 << TABLE_BITS);
  for (let length = LONGEST_CODE, code = 0; length > 0; code = (code + symbols[length--].length) >> 1) {
    firstCode[length] = code;
    const spare = TABLE_BITS - length;
    if (spare >= 0)
      symbols[length].forEach((symbol, at) =>
        table.fill((symbol << 8) | length, (code + at) << spare, (code + at + 1) << spare),
      );
  }

  const values = new Uint16Array(count);
  let written = 0;
  while (written < count && bits.position < end) {
    let code = bits.peek(TABLE_BITS);
    const entry = table[code];
    let symbol = entry >> 8;
    bits.position += entry & 255 || TABLE_BITS;
    if (entry === 0) {
      let length = TABLE_BITS;
      do {
        if (++length > LONGEST_CODE) throw damaged();
        code = 2 * code + bits.read(1);
      } while (code < firstCode[length] || code - firstCode[length] >= symbols[length].length);
      symbol = symbols[length][code - firstCode[length]];
    }
    if (symbol === repeatSymbol) values.fill(values[written - 1], written, (written += bits.read(8)));
    else values[written++] = symbol;
  }
  if (written !== count || bits.position !== end) throw damaged();
  return values;
}
