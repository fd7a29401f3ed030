import { join } from 'node:path';
import * as v from 'valibot';
import { parseAs } from '../../core/document';
import { blaming } from '../../core/errors';
import { own } from '../../core/records';
import { encodeNpy } from '../../formats/npy';
import { readUserText } from '../files';
import { writeOutputs } from '../outputs';
import type { NamedWorkload } from './workloads';

export type Peers = Record<string, unknown>;

export async function readPeers(paths: string[] = []): Promise<Peers> {
  const read = async (path: string) => {
    const text = await readUserText(path);
    return blaming(path, () => parseAs(v.record(v.string(), v.unknown()), JSON.parse(text)));
  };
  return Object.assign({}, ...(await Promise.all(paths.map(read))));
}

/** A native time stands under the workload's own name, or else under its `peer` key. */
export function peerTime(
  peers: Peers,
  { name, peer = name }: Pick<NamedWorkload, 'name' | 'peer'>,
): number | undefined {
  const step = (value: unknown, part: string) => own(Object(value) as Peers, part);
  const time = own(peers, name) ?? own(peers, peer) ?? peer.split('.').reduce(step, peers);
  return typeof time === 'number' ? time : undefined;
}

/** Writes FOLDER/WORKLOAD/INPUT.npy, so that a native program can be timed on the same data. */
export async function saveInputs(folder: string, workloads: NamedWorkload[]): Promise<void> {
  for (const workload of workloads) {
    for (const [input, field] of Object.entries(workload.inputs()))
      await writeOutputs([
        { path: join(folder, workload.name, `${input}.npy`), content: () => encodeNpy(field) },
      ]);
  }
}
