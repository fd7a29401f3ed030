import { spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { valueAt, type Field } from '../core/field';
import { decodeNpy } from '../formats/npy';
import { BUILT_CLI, expectRefusal } from '../testing/cli';
import { tempFolder } from '../testing/tempFolder';

// Small inputs that were once read or run wrongly. Each JSON file in the folder lists cases for one subject.

const FOLDER = 'vectors/reports';
/** As a share of the wanted value. */
const TOLERANCE = 0.001;

interface Report {
  kind: string;
  /** Run in the folder, with OUT standing for an empty folder. */
  args: string[];
  /** `OUT/output.npy` holds `want` at the NumPy index `at`. */
  output?: string;
  at?: string;
  want?: number | number[];
  /** A refusal with this text is as good as the output. */
  orRefusedWith?: string;
  refusedWith?: string;
  status?: number;
}

/** The values that an index such as "0, :4" or "-1" chooses, in C order. */
function valuesAt(field: Field, index: string): number[] {
  const terms = index.split(',').map((term) => term.trim());
  let places = [0];
  field.shape.forEach((side, axis) => {
    const all = Array.from({ length: side }, (_, at) => at);
    const ends = (terms[axis] || ':').split(':').map((end) => (end === '' ? undefined : Number(end)));
    const chosen = ends.length > 1 ? all.slice(ends[0], ends[1]) : [all.at(ends[0]!)!];
    places = places.flatMap((place) => chosen.map((at) => place * side + at));
  });
  return places.map((place) => valueAt(field, place));
}

const outputs = tempFolder();

describe.each(readdirSync(FOLDER).filter((name) => name.endsWith('.json')))('%s', (file) => {
  const reports: Report[] = JSON.parse(readFileSync(join(FOLDER, file), 'utf8'));

  test.each(reports)(
    '$kind, case %#',
    ({ args, output, at = '', want, orRefusedWith, refusedWith, status = 0 }) => {
      const out = mkdtempSync(join(outputs, 'out-'));
      const command = [BUILT_CLI, ...args.map((word) => word.replace(/^OUT\b/, out))];
      const outcome = spawnSync(process.execPath, command, { cwd: FOLDER, encoding: 'utf8' });
      const cause = refusedWith ?? (outcome.status === 2 ? orRefusedWith : undefined);
      if (cause !== undefined) return expectRefusal(outcome, cause);

      expect(outcome.status, outcome.stderr).toBe(status);
      if (output === undefined) return;
      const wanted = [want!].flat(Infinity) as number[];
      const got = valuesAt(decodeNpy(new Uint8Array(readFileSync(join(out, `${output}.npy`)))), at);
      const isClose = (value: number, index: number) =>
        Math.abs(value - wanted[index]) <= TOLERANCE * Math.abs(wanted[index]) + 1e-6;
      expect(got.map((value, index) => (isClose(value, index) ? wanted[index] : value))).toEqual(wanted);
    },
  );
});
