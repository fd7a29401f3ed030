import type { Comparison, Comparisons, Mismatch } from './compare';
import { bytesOf, createField, rowBytes, type Field, type Fields, type FieldType } from './field';
import { compareOutputs } from './job';
import type { Bands, Lab, Rows, Task } from './lab';
import { alike } from './memo';
import { roundUp } from './numbers';
import type { Params } from './params';
import { filterValues, mapValues } from './records';

/** About a tenth of a second of a reference's work, so a check that is no longer wanted stops soon. */
const BAND_TEXELS = 2 ** 18;

/** Each band starts at a multiple of 4 rows, since a GPU copies only from a multiple of 4 bytes. */
export function splitIntoBands([height, width]: readonly number[], texels = BAND_TEXELS): Rows[] {
  const step = roundUp(Math.ceil(texels / width), 4);
  return Array.from({ length: Math.ceil(height / step) }, (_, band) => ({
    from: band * step,
    to: Math.min(height, (band + 1) * step),
  }));
}

/** A view of those of the rows that the field has. */
export function bytesOfRows(field: Field, { from, to }: Rows): Uint8Array<ArrayBuffer> {
  return bytesOf(field).subarray(Math.max(0, from) * rowBytes(field), to * rowBytes(field));
}

/** Checks some bands of a frame. It needs only the rows of the inputs that those bands reach, and keeps its answers. */
export class BandChecker {
  private readonly inputs: Fields;
  /** By a band's first row. */
  private readonly answers = new Map<number, { params: Params; rows: Rows; expected: Fields }>();

  constructor(
    private readonly lab: Lab,
    inputs: Record<string, FieldType>,
  ) {
    // Rows that are never written take no memory.
    this.inputs = mapValues(inputs, ({ dtype, shape }) => createField(dtype, shape));
  }

  setRows(input: string, firstRow: number, bytes: Uint8Array): void {
    bytesOf(this.inputs[input]).set(bytes, firstRow * rowBytes(this.inputs[input]));
  }

  solve(params: Params, rows: Rows): Fields {
    const bands = this.lab.bands!({ params, inputs: this.inputs })!;
    const last = this.answers.get(rows.from);
    if (alike(last?.rows, rows) && alike(last?.params, params)) return last!.expected;
    const kept = alike(last?.rows, rows) ? unaffected(bands, last!.expected, last!.params, params) : {};
    const expected = bands.reference(rows, kept);
    this.answers.set(rows.from, { params, rows, expected });
    return expected;
  }

  /** `got` holds just these rows. Positions in the result are those of the whole frame. */
  compare(params: Params, rows: Rows, got: Fields): Comparisons {
    const task: Task = { params, inputs: this.inputs };
    const inFrame = (mismatch?: Mismatch) =>
      mismatch && { ...mismatch, position: mismatch.position.with(0, rows.from + mismatch.position[0]) };
    return mapValues(compareOutputs(this.lab, task, got, this.solve(params, rows), rows.from), (band) => ({
      ...band,
      firstWrong: inFrame(band.firstWrong),
      firstUndecided: inFrame(band.firstUndecided),
    }));
  }
}

/** The outputs that stay as they are when the parameters go from `before` to `now`. */
function unaffected({ ignores = {} }: Bands, outputs: Fields, before: Params, now: Params): Fields {
  const changed = Object.keys({ ...before, ...now }).filter((name) => !alike(before[name], now[name]));
  return filterValues(outputs, (_, output) => changed.every((name) => ignores[output]?.includes(name)));
}

/** Adds up the comparisons of a frame's bands, given from the top down. */
export function joinBands(bands: Comparisons[]): Comparisons {
  const join = (above: Comparison, below: Comparison): Comparison => ({
    shape: above.shape.with(0, above.shape[0] + below.shape[0]),
    total: above.total + below.total,
    close: above.close + below.close,
    undecided: above.undecided + below.undecided,
    wrong: above.wrong + below.wrong,
    firstWrong: above.firstWrong ?? below.firstWrong,
    firstUndecided: above.firstUndecided ?? below.firstUndecided,
  });
  return mapValues(bands[0], (_, output) => bands.map((band) => band[output]).reduce(join));
}
