import { strToU8 } from 'fflate';
import type { Fields } from '../core/field';
import type { Params } from '../core/params';
import { mapValues } from '../core/records';
import { encodeNpy } from './npy';
import { zip } from './zip';

/** A ZIP of a `cases.json` with one case, and the arrays that it names. */
export function encodeCase(lab: string, params: Params, inputs: Fields, outputs: Fields): Uint8Array {
  const files: Record<string, Uint8Array> = {};
  const save = (prefix: string, fields: Fields) =>
    mapValues(fields, (field, name) => {
      files[`${prefix}-${name}.npy`] = encodeNpy(field);
      return `${prefix}-${name}.npy`;
    });
  const entry = {
    name: `${lab}-run`,
    lab,
    params,
    inputs: save('in', inputs),
    expect: mapValues(save('out', outputs), (file) => ({ file })),
  };
  return zip({ 'cases.json': strToU8(`${JSON.stringify([entry], undefined, 2)}\n`), ...files });
}
