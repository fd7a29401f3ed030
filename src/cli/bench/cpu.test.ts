import { expect, it } from 'vitest';
import { timeCpuBenchmark } from './cpu';
import { formatCpuTable } from './table';

it('prepares once, repeats the work, and times a peer beside it', async () => {
  const calls: string[] = [];
  const row = await timeCpuBenchmark({
    name: 'join',
    ours() {
      calls.push('prepare');
      return () => calls.push('ours');
    },
    peer: {
      name: 'path',
      async prepare(load) {
        const { posix } = await load<typeof import('node:path')>('node:path');
        return () => calls.push(posix.join('their', 'work'));
      },
    },
  });
  expect(calls.join(' ')).toMatch(/^prepare( ours){2,}( their\/work){2,}$/);
  expect(formatCpuTable([row])).toMatch(/\| join +\| +[\d.]+ \| +path \| +[\d.]+ \| +[\d.]+× \|/);
});

it('says so when a peer is not installed', async () => {
  const row = await timeCpuBenchmark({
    name: 'nothing',
    ours: () => () => 0,
    peer: { name: 'absent', prepare: (load) => load('./absent-peer.js') },
  });
  expect(formatCpuTable([row])).toContain('not installed');
});
