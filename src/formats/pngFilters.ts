import { InputError } from '../core/errors';

// Section 9 of the PNG specification: each row starts with a byte that says what its bytes are differences from.

const [NONE, LEFT, ABOVE, AVERAGE, PAETH] = [0, 1, 2, 3, 4];

/** Whichever of the three is nearest to left + above − corner. It does not branch, since noise would make that a coin toss. */
function paeth(left: number, above: number, corner: number): number {
  const toLeft = Math.abs(above - corner);
  const toAbove = Math.abs(left - corner);
  const takesAbove = (toAbove - toLeft) >> 31;
  const side = left ^ ((left ^ above) & takesAbove);
  const toSide = toLeft ^ ((toLeft ^ toAbove) & takesAbove);
  return side ^ ((side ^ corner) & ((Math.abs(left + above - 2 * corner) - toSide) >> 31));
}

function unfilterRow(filter: number, row: Uint8Array, above: Uint8Array, step: number): void {
  const { length } = row;
  if (filter === LEFT) {
    for (let at = step; at < length; at++) row[at] += row[at - step];
  } else if (filter === ABOVE) {
    for (let at = 0; at < length; at++) row[at] += above[at];
  } else if (filter === AVERAGE) {
    for (let at = 0; at < step; at++) row[at] += above[at] >> 1;
    for (let at = step; at < length; at++) row[at] += (row[at - step] + above[at]) >> 1;
  } else if (filter === PAETH) {
    for (let at = 0; at < step; at++) row[at] += above[at];
    for (let at = step; at < length; at++) row[at] += paeth(row[at - step], above[at], above[at - step]);
  } else if (filter !== NONE) {
    throw new InputError(`it is damaged: a row has the unknown filter ${filter}`);
  }
}

/** Works in place, and gives the rows without their first bytes. `step` is a texel's bytes, rounded up. */
export function unfilter(filtered: Uint8Array, rowBytes: number, step: number): Uint8Array {
  let above: Uint8Array = new Uint8Array(rowBytes);
  let to = 0;
  for (let from = 0; from < filtered.length; from += rowBytes + 1, to += rowBytes) {
    const filter = filtered[from];
    const row = filtered.copyWithin(to, from + 1, from + 1 + rowBytes).subarray(to, to + rowBytes);
    unfilterRow(filter, row, above, step);
    above = row;
  }
  return filtered.subarray(0, to);
}

/** Takes each row from the one above, which is the quickest filter that helps. */
export function filterRows(rows: Uint8Array, rowBytes: number): Uint8Array {
  const filtered = new Uint8Array(rows.length + rows.length / rowBytes);
  filtered.set(rows.subarray(0, rowBytes), 1);
  for (let from = rowBytes, to = rowBytes + 1; from < rows.length;) {
    filtered[to++] = ABOVE;
    for (const end = from + rowBytes; from < end; from++) filtered[to++] = rows[from] - rows[from - rowBytes];
  }
  return filtered;
}
