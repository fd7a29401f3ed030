import { readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import released from '../../vectors/released/v1.json';
import { sha256 } from '../core/bytes';
import { bytesOf } from '../core/field';
import { awaitValues, mapValues } from '../core/records';
import { resolveSide } from '../core/resolve';
import { testGpu } from '../testing/gpu';
import { openSubject } from './subject';

// Links like these are in people's hands. Add to the file, but never change what is in it.

const gpu = testGpu();

it.each(Object.entries(released.samples))('the sample %s is as it was released', async (name, hash) => {
  expect(await sha256(readFileSync(`public/samples/${name}`))).toBe(hash);
});

it.each(released.links.map((entry) => [entry.name, entry] as const))(
  'a version 1 link still opens: %s',
  async (_, { link, outputs }) => {
    const { lab, document, loader } = await openSubject(link);
    const job = await resolveSide(lab, document.a, loader);
    const got = job.sources.edited ? await gpu.solve(job) : job.lab.reference(job);
    expect(await awaitValues(mapValues(got, (field) => sha256(bytesOf(field))))).toEqual(outputs);
  },
);
