import { expect, test } from 'vitest';
import { withoutRepeats } from './temporaries';

test("a compiler's variable is shown only if it adds a value to its line", () => {
  const lines = [['_e7 = 1', '_S2 = 2', 'sum = 1'], ['_e8 = 1'], ['a = 3', 'b = 3']];
  const notes = lines.flatMap((texts, line) =>
    texts.map((text) => ({ file: 'a.hlsl', line, text, tone: 'done' as const })),
  );
  expect(withoutRepeats(notes).map(({ text }) => text)).toEqual([
    '_S2 = 2',
    'sum = 1',
    '_e8 = 1',
    'a = 3',
    'b = 3',
  ]);
});
