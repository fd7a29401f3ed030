import { InputError } from '../../../core/errors';
import { createField, type Field } from '../../../core/field';
import { own } from '../../../core/records';
import { counted, hex } from '../../../core/text';
import { storeAt } from './reference';

/** A list of this many still fits in a link. */
export const MAX_TYPED_STORES = 65536;

const INT32 = { min: -(2 ** 31), max: 2 ** 31 - 1 };
const COLUMNS = [
  { name: 'x', ...INT32 },
  { name: 'y', ...INT32 },
  { name: 'value', min: INT32.min, max: 2 ** 32 - 1 },
  { name: 'count', min: 1, max: 4 },
];

/** What a header may call each column, in lower case and with only its letters. */
const HEADINGS: Record<string, number> = Object.fromEntries(
  [
    'x bytex xbyte xbytes column col',
    'y row',
    'value val data bits valuebits',
    'count bytes bytecount size length n',
  ].flatMap((names, column) => names.split(' ').map((name) => [name, column])),
);

export function formatStores(stores: Field): string {
  return Array.from({ length: stores.shape[0] }, (_, index) => {
    const { x, y, value, count } = storeAt(stores, index);
    return `${x}, ${y}, ${hex(value, 2 * count)}, ${count}`;
  }).join('\n');
}

/** Reads a store a line: x, y, value and perhaps a byte count. Refuses a bad line by its number. */
export function parseStores(text: string): Field<'i32'> {
  const values: number[] = [];
  /** Which column each cell is: set by a header, or else by the first row. */
  let layout: number[] | undefined;
  text.split(/\r\n?|\n/).forEach((line, index) => {
    const refuse = (reason: string): never => {
      throw new InputError(`Line ${index + 1}: ${reason}`);
    };
    const content = line
      .replace(/(#|\/\/).*/, '')
      .replace(/[[\](){}"']/g, '')
      .replaceAll('−', '-')
      .trim();
    if (!/[^\s,;]/.test(content)) return;
    if (!layout && (layout = readHeader(content))) return;
    if (/[\t;] *\d/.test(content) && /\d,\d/.test(content))
      refuse('a comma stands inside a number; write numbers without separators');
    const cells = content.split(/\s*[,;]\s*|\s+/);
    while (cells.at(-1) === '') cells.pop();
    if (!layout && cells.length !== 3 && cells.length !== 4)
      refuse(
        `it has ${counted(cells.length, 'entry', 'entries')}; a store is x, y, value and perhaps a byte count`,
      );
    layout ??= cells.map((_, column) => column);
    if (cells.length !== layout.length)
      refuse(
        `it has ${counted(cells.length, 'entry', 'entries')}, but the lines above have ${layout.length}`,
      );
    if (values.length === 4 * MAX_TYPED_STORES)
      refuse(`a typed list holds ${counted(MAX_TYPED_STORES, 'store')}; open a longer one as an .npy file`);
    const row = [0, 0, 0, 4];
    layout.forEach((column, at) => (row[column] = readCell(cells[at], COLUMNS[column], refuse)));
    values.push(...row);
  });
  return createField('i32', [values.length / 4, 4], values);
}

function readHeader(line: string): number[] | undefined {
  const names = line.toLowerCase().split(/[,;\t]/.test(line) ? /[,;\t]/ : /\s+/);
  const layout = names
    .filter((name) => name.trim())
    .map((name) => own(HEADINGS, name.replace(/[^a-z]/g, '')) ?? -1);
  return ['012', '0123'].includes(layout.toSorted((a, b) => a - b).join('')) ? layout : undefined;
}

function readCell(
  cell: string,
  { name, min, max }: (typeof COLUMNS)[number],
  refuse: (reason: string) => never,
): number {
  const [, sign, digits] = /^([+-]?)(0x[\da-f]+|0b[01]+|\d+)u?$/i.exec(cell) ?? [];
  const quoted = `"${cell.slice(0, 40)}"`;
  if (cell === '') refuse(`${name} is empty`);
  if (!digits) refuse(`${name} must be a whole number, in decimal or as 0x…, not ${quoted}`);
  if (/^0\d{7}$/.test(digits))
    refuse(`${name} ${quoted} could be decimal or hex; drop its leading zeros, or write 0x${digits}`);
  const value = Number(digits) * (sign === '-' ? -1 : 1);
  return value >= min && value <= max
    ? value
    : refuse(`${name} must be from ${min} to ${max}, not ${quoted}`);
}
