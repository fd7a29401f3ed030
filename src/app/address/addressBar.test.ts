import { afterEach, beforeEach, expect, it, vi } from 'vitest';
import { AddressBar, type Entry } from './addressBar';

beforeEach(() => void vi.useFakeTimers());
afterEach(() => void vi.useRealTimers());

const entry = (name: string): Entry => ({ whole: () => `all of ${name}`, address: async () => `#${name}` });
const rest = () => vi.advanceTimersByTimeAsync(1000);

/** A browser's history that stands at its last entry, opened on the document `first`. */
async function opened() {
  const entries: [state: unknown, address: string][] = [[null, '#link']];
  const failures: unknown[] = [];
  let writes = 0;
  const made = (state: unknown, address?: string | URL | null) => {
    writes++;
    return [state, String(address ?? entries.at(-1)![1])] as [unknown, string];
  };
  const bar = new AddressBar(
    {
      pushState: (state, _, address) => void entries.push(made(state, address)),
      replaceState: (state, _, address) => void (entries[entries.length - 1] = made(state, address)),
    },
    (error) => failures.push(error),
  );
  bar.write(entry('first'));
  await rest();
  return { bar, entries, failures, writes: () => writes };
}

it('writes a drag a few times a second, and ends on its last value', async () => {
  const { bar, entries, writes } = await opened();
  for (let step = 1; step <= 100; step++) {
    bar.follow(entry(`step${step}`), false);
    await vi.advanceTimersByTimeAsync(10);
  }
  await rest();
  expect(entries).toEqual([['all of step100', '#step100']]);
  expect(writes()).toBeLessThanOrEqual(6);
});

it('leaves a change that was still waiting in the entry before a milestone', async () => {
  const { bar, entries } = await opened();
  bar.follow(entry('one'), false);
  bar.follow(entry('two'), false);
  bar.follow(entry('preset'), true);
  await rest();
  expect(entries.map(([state]) => state)).toEqual(['all of two', 'all of preset']);
  expect(entries[1][1]).toBe('#preset');
});

it('gives back a change that Back overtook, and does not write it to the other entry', async () => {
  const { bar, entries } = await opened();
  bar.follow(entry('late'), false);
  expect(bar.arrive('all of earlier', '#earlier')).toBe('all of earlier');
  await rest();
  expect(entries).toEqual([['all of first', '#first']]);
  expect(bar.arrive('all of first', '#first')).toBe('all of late');
});

it('keeps a link that did not open, and puts the next change in a new entry', async () => {
  const { bar, entries } = await opened();
  entries.push([null, '#broken']);
  expect(bar.arrive(null, '#broken')).toBe('#broken');
  bar.follow(entry('next'), false);
  await rest();
  expect(entries.map(([, address]) => address)).toEqual(['#first', '#broken', '#next']);
});

it('reports once that a document is too large, and recovers when it is not', async () => {
  const { bar, entries, failures } = await opened();
  for (let times = 0; times < 2; times++) {
    bar.follow({ ...entry('huge'), address: () => Promise.reject(new Error('too long')) }, false);
    await rest();
  }
  expect([bar.behind, failures.length]).toEqual([true, 1]);
  bar.follow(entry('small'), false);
  await rest();
  expect([bar.behind, entries]).toEqual([false, [['all of small', '#small']]]);
});
