import { expect, it } from 'vitest';
import { cpuWork } from './benchmark';
import { timeCpuBenchmark, timeCpuWork } from './rows';
import { formatCpuTable } from './table';

it('prepares each size once, repeats the work, and times a peer at the full size', async () => {
  const calls: string[] = [];
  const row = await timeCpuBenchmark({
    name: 'join',
    at(scale) {
      calls.push(`prepare${scale}`);
      return {
        size: `${100 * scale} paths`,
        run: () => calls.push('ours'),
        peer: {
          name: 'path',
          async prepare(load) {
            const { posix } = await load<typeof import('node:path')>('node:path');
            return () => calls.push(posix.join('their', 'work'));
          },
        },
      };
    },
  });
  expect(calls.join(' ')).toMatch(/^prepare0.1( ours){2,} prepare1( ours){2,}( their\/work)+$/);
  expect(formatCpuTable([row])).toMatch(/\| join +\| +100 paths \|.* [\d.]+× path \| +\|/);
});

it('counts memory that was freed before the work ended, and reports a wrong result at either size', async () => {
  const row = await timeCpuBenchmark({
    name: 'arrays',
    at: (scale) =>
      cpuWork({
        size: '',
        run() {
          const bytes = new Uint8Array(scale * 100 * 2 ** 20).length;
          // Enough small garbage to set off a collection.
          for (let i = 0; i < 300; i++) Array.from({ length: 1000 }, Math.random);
          return bytes;
        },
        check: (bytes) => bytes === 100 * 2 ** 20,
      }),
  });
  expect(row.full.peakBytes! / 2 ** 20).toSatisfy((peak: number) => peak > 99 && peak < 140);
  expect([row.tenth.matches, row.full.matches]).toEqual([false, true]);
  expect(formatCpuTable([row])).toContain('DIFFERS');
});

it('says so when a peer is not installed', async () => {
  const row = await timeCpuBenchmark({
    name: 'nothing',
    at: () => ({ size: '', run: () => 0, peer: { name: 'absent', prepare: (load) => load('./absent.js') } }),
  });
  expect(formatCpuTable([row])).toContain('absent is not installed');
});

it("times the reference of a lab's GPU workload at both sizes", async () => {
  const [row, ...others] = await timeCpuWork('vision', 'u8ToU1');
  expect([row.name, row.tenth.size, row.full.size, others]).toEqual([
    'vision convert, u8ToU1 reference',
    '1214×683',
    '3840×2160',
    [],
  ]);
  expect(row.full.peakBytes).toBeGreaterThan((3840 * 2160) / 8);
});
