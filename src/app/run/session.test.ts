import { afterEach, expect, it, vi } from 'vitest';
import { DiskLoader } from '../../cli/loader';
import type { Side } from '../../core/document';
import { pause } from '../../core/steps';
import { readField } from '../../engine/readback';
import { fillSide } from '../../testing/fillKernel';
import { testGpu } from '../../testing/gpu';
import { marksInMemory } from '../../testing/marksInMemory';
import type { Shown } from '../../viewer/labView';
import { Session } from './session';
import { failureOf, type RunState } from './state';

const test = testGpu();
let session: Session;
afterEach(() => session.stop());

const wordOf = async (shown?: Shown) => (await readField(test.gpu.device, shown!.field('out_word')!)).data[0];

/** A session whose verdict names the word that the GPU wrote, once `ruling` lets it. */
function open(ruling = async () => {}) {
  const state: RunState = { status: { phase: 'starting' }, warnings: [], drawn: false };
  const seen: string[] = [];
  session = new Session({
    gpu: test.gpu,
    loader: new DiskLoader(),
    marks: marksInMemory(),
    nextFrame: () => pause(1),
    viewsAtRest: async () => {},
    publish(change) {
      Object.assign(state, change);
      const { status } = change;
      if (status)
        seen.push('verdict' in status && 'reason' in status.verdict ? status.verdict.reason : status.phase);
    },
    checks: {
      async rule({ shown }) {
        const reason = `word ${await wordOf(shown)}`;
        await ruling();
        return { state: 'none', reason };
      },
      standIn: async () => undefined,
      time: async () => undefined,
      makeWayFor() {},
      destroy() {},
    },
  });
  const until = (phase: string) => vi.waitFor(() => expect(state.status.phase).toBe(phase), 60_000);
  const run = (a: Side, b?: Partial<Side>) => session.run({ lab: 'scratch', a, b });
  return { state, seen, until, run };
}

it('goes from starting through checking to done', async () => {
  const { seen, until, run } = open();
  run(fillSide(3));
  await until('done');
  expect(seen).toEqual(['starting', 'checking', 'word 3']);
});

it('never reports the verdict of a document that a newer one overtook', async () => {
  const held: (() => void)[] = [];
  const { seen, until, run } = open(() => new Promise((release) => held.push(release)));
  for (const amount of [1, 2]) {
    run(fillSide(amount));
    await vi.waitFor(() => expect(held).toHaveLength(amount), 60_000);
  }
  for (const release of held) release();
  await until('done');
  expect(seen.filter((each) => each.startsWith('word'))).toEqual(['word 2']);
});

it('keeps the last pictures through a failure, and the failure until the next document runs', async () => {
  const { state, until, run } = open();
  run(fillSide(4));
  await until('done');
  run(fillSide(5, 'nonsense;'));
  await until('failed');
  expect(failureOf(state)).toMatchObject({ problems: [{ line: 8 }], remedy: undefined });
  expect(await wordOf(state.a)).toBe(4);

  run(fillSide(6));
  expect([state.status.phase, failureOf(state) !== undefined]).toEqual(['starting', true]);
  await until('done');
  expect([failureOf(state), await wordOf(state.a)]).toEqual([undefined, 6]);
});

it("names side B in its failure, and frees side B's buffers when it goes", async () => {
  const { state, until, run } = open();
  run(fillSide(1), { edits: fillSide(1, 'nonsense;').edits });
  await until('failed');
  expect(failureOf(state)).toMatchObject({
    message: expect.stringMatching(/^Side B: /),
    problems: undefined,
  });

  run(fillSide(1), { params: { amount: 2 } });
  await until('done');
  const { b } = state;
  expect(await wordOf(b)).toBe(2);
  run(fillSide(1));
  await until('done');
  expect([state.b, b!.field('out_word')]).toEqual([undefined, undefined]);
});

it('pauses code under which a page died, until it is forgiven', async () => {
  const { state, until, run } = open();
  run(fillSide(8, '// died'));
  await until('failed');
  expect(failureOf(state)!.remedy).toBe('resume');
  await session.forgive();
  run(fillSide(8, '// died'));
  await until('done');
  expect(await wordOf(state.a)).toBe(8);
});
