import fc from 'fast-check';
import { InputError } from '../core/errors';

/** What trips parsers up: odd numbers, names that every object has, and odd spaces. */
export const AWKWARD = [
  ...'0 1 -1 -0 0.5 1e308 1e-320 4294967296 9007199254740993 0x 0xffffffff NaN Infinity 1,5 −2'.split(' '),
  ...'__proto__ constructor toString length v _ ( ) [ ] { } , ; : = " \' / * < > % \\ # & | .. 😀 \ud800'.split(
    ' ',
  ),
  ...'| |\t|\n|\r\n|\0|\u00a0|\ufeff|\u2028'.split('|'),
];

/** One of `samples`, with a few of its words and signs replaced, repeated or dropped. */
export function damaged(samples: string[], words: string[] = []): fc.Arbitrary<string> {
  const piecesOf = (text: string): string[] => text.match(/\w+|./gs) ?? [];
  const piece = fc.oneof(
    fc.constantFrom(...AWKWARD),
    fc.constantFrom(...samples.flatMap(piecesOf), ...words),
  );
  const edit = fc.tuple(fc.noBias(fc.nat()), fc.nat(2), piece, fc.constantFrom(1, 1, 1, 1, 2, 70));
  return fc.tuple(fc.constantFrom(...samples), fc.array(edit, { maxLength: 4 })).map(([sample, edits]) => {
    const pieces = piecesOf(sample);
    for (const [at, cut, text, times] of edits)
      pieces.splice(at % (pieces.length + 1), cut, text.repeat(times));
    return pieces.join('');
  });
}

/** The words of a fault in our own code, which tell a user nothing. */
const SLIP = /Cannot read prop|is not a function|is not iterable|call stack|Invalid (typed )?array|\[object /;

/**
 * Every case must work or be refused with its cause, and both must happen.
 * `FUZZ=50` in the environment makes a campaign 50 times as long.
 */
export async function worksOrRefuses<T>(
  cases: fc.Arbitrary<T>,
  runs: number,
  read: (given: T) => unknown,
): Promise<void> {
  const outcomes = new Set<string>();
  const property = fc.asyncProperty(cases, async (given) => {
    try {
      await read(given);
      outcomes.add('works');
    } catch (error) {
      if (!(error instanceof InputError) || SLIP.test(error.message)) throw error;
      outcomes.add('refused');
    }
  });
  await fc.assert(property, { seed: 1, numRuns: runs * Number(process.env.FUZZ ?? 1) });
  if (outcomes.size < 2) throw new Error(`Every case came out the same: ${[...outcomes].join()}`);
}
