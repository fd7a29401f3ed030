import { expose } from 'comlink';
import type { Comparisons } from '../../core/compare';
import type { Field, Fields } from '../../core/field';
import { compareOutputs } from '../../core/job';
import type { Lab } from '../../core/lab';
import { memo } from '../../core/memo';
import type { Params } from '../../core/params';
import { mapValues } from '../../core/records';
import { loadLab } from '../../labs';

/** An input's number, with its data unless the last request had the same one. */
export type SentInputs = Record<string, { id: number; field?: Field }>;

let kept = new Map<number, Field>();

// An edit of the code changes neither parameters nor inputs, so the last answer serves again.
const expectedFor = memo((lab: Lab, params: string, names: string, ...fields: Field[]) => {
  const inputs = Object.fromEntries(fields.map((field, index) => [names.split(',')[index], field]));
  return lab.reference({ params: JSON.parse(params, (_, value) => (value === '-0' ? -0 : value)), inputs });
}, 1);

async function solve(
  labId: string,
  params: Params,
  sent: SentInputs,
): Promise<{ lab: Lab; inputs: Fields; expected: Fields }> {
  const inputs = mapValues(sent, ({ id, field }) => field ?? kept.get(id)!);
  kept = new Map(Object.entries(sent).map(([name, { id }]) => [id, inputs[name]]));
  const lab = await loadLab(labId);
  const key = JSON.stringify(params, (_, value) => (Object.is(value, -0) ? '-0' : value));
  return {
    lab,
    inputs,
    expected: expectedFor(lab, key, Object.keys(inputs).join(), ...Object.values(inputs)),
  };
}

const api = {
  async compare(labId: string, params: Params, sent: SentInputs, got: Fields): Promise<Comparisons> {
    const { lab, inputs, expected } = await solve(labId, params, sent);
    return compareOutputs(lab, { params, inputs }, got, expected);
  },
  async outputs(labId: string, params: Params, sent: SentInputs): Promise<Fields> {
    return (await solve(labId, params, sent)).expected;
  },
};

export type ReferenceApi = typeof api;
expose(api);
