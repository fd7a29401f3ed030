import { readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { randomSource } from '../core/numbers';
import { cliFolder } from '../testing/cli';
import { attempt, mutate, mutateNumber } from '../testing/fuzzFiles';
import { readCases, runCase } from './cases';
import { solveOnCpu } from './solver';

const { folder, written } = cliFolder();

/** The lab's first case, with its files' whole paths. */
const firstCase = (lab: string) =>
  JSON.stringify(JSON.parse(readFileSync(`vectors/${lab}/cases.json`, 'utf8')).slice(0, 1), (_, value) =>
    /\.(npy|bin)$/.test(value) ? resolve('vectors', lab, value) : value,
  );

async function faultsOf(content: string | Uint8Array): Promise<string[]> {
  const cases = await readCases(join(folder, written('cases.json', content)));
  return (await Promise.all(cases.map((entry) => runCase(entry, solveOnCpu)))).flat();
}

/** Gives one value, or one key, another type or a name that every object has. */
function mutateValue(text: string, random: () => number): string {
  const values = [...text.matchAll(/"[^"]*"|[\d.]+/g)];
  const { 0: value, index } = values[Math.floor(random() * values.length)];
  const others = [
    'null',
    '[]',
    '{}',
    'true',
    '""',
    '1e999',
    '"__proto__"',
    '"constructor"',
    '"."',
    '"\\u0000"',
  ];
  return (
    text.slice(0, index) + others[Math.floor(random() * others.length)] + text.slice(index + value.length)
  );
}

it.each(['motion', 'detile', 'surface', 'refit', 'vision'])(
  'a case of %s, however it is damaged, is run or refused',
  async (lab) => {
    const text = firstCase(lab);
    expect(await faultsOf(text)).toEqual([]);
    const random = randomSource(1);
    for (let round = 0; round < Number(process.env.FUZZ_ROUNDS ?? 40); round++) {
      for (const content of [
        mutate(Buffer.from(text), round),
        mutateNumber(text, random),
        mutateValue(text, random),
      ])
        await attempt(() => faultsOf(content)).catch((error) =>
          expect.fail(`${error} from ${Buffer.from(content).toString()}`),
        );
    }
  },
);

it('reads cases with a byte-order mark and CRLF', async () => {
  expect(await faultsOf(`\ufeff${firstCase('motion').replaceAll('{', '{\r\n')}`)).toEqual([]);
});

it('refuses an input that is a device, unread', async () => {
  const text = JSON.stringify([
    { name: 'zeros', lab: 'detile', inputs: { tiled: '/dev/zero' }, error: 'any' },
  ]);
  await expect(faultsOf(text)).rejects.toThrow('/dev/zero: it is not a file');
});
