import { InputError } from './errors';
import { parseParam } from './params';
import { counted } from './text';

/**
 * Reads a vector or a matrix as code or a spreadsheet writes it, and gives it column by column. Nothing comes of one
 * entry alone. The numbers run down the columns, unless their lines can only be the `rows` of the matrix.
 */
export function parsePastedList(text: string, length: number, rows: number): number[] | undefined {
  const lines = text
    .replaceAll('−', '-')
    .replace(/\b[a-z][\w.]{0,30}(<\w+>)?\(|[[\]{}()]|(?<=[\d.])f\b/gi, ' ')
    .split(/[\r\n]/)
    .map((line) => line.split(/[\s,;]+/).filter(Boolean))
    .filter((cells) => cells.length > 0);
  const cells = lines.flat();
  if (cells.length < 2) return undefined;
  if (/\d(\t|; ?)-?\d/.test(text) && /\d,\d/.test(text) && !/\d\.\d/.test(text))
    throw new InputError('Write the pasted numbers with decimal points, and not commas');
  const stray = cells.find((cell) => typeof parseParam(cell) !== 'number');
  if (stray) throw new InputError(`"${stray.slice(0, 40)}" in the pasted list is not a finite number`);
  if (cells.length !== length)
    throw new InputError(`The pasted list has ${counted(cells.length, 'number')}, and this takes ${length}`);
  const columns = length / rows;
  const byRows = rows !== columns && lines.every((line) => line.length === columns);
  return cells.map((cell, at) => Number(byRows ? lines[at % rows][Math.floor(at / rows)] : cell));
}
