import { readFileSync } from 'node:fs';
import { describe, expect, test } from 'vitest';
import { leastDistance, visions } from '../testing/colourBlind';

const [light, dark] = readFileSync(new URL('theme.css', import.meta.url), 'utf8')
  .split('@media')
  .map((rules) =>
    Object.fromEntries([...rules.matchAll(/--([\w-]+): (#\w+)/g)].map((match) => match.slice(1))),
  );

describe.each([
  ['light', light],
  ['dark', { ...light, ...dark }],
])('in the %s theme', (_, theme) => {
  test.each([
    ['the curves of a plot', ['curve', 'other-curve', 'surface']],
    ["channels' tints", ['red', 'green', 'blue', 'alpha']],
    ['marks on pictures', ['found', 'lost', 'outline']],
    ['a cell that is right and one that is wrong', ['good-wash', 'bad']],
  ])('%s differ for every reader', (_, names) => {
    const colours = names.map((name) => theme[name]);
    for (const vision of visions) expect(leastDistance(vision, colours), vision).toBeGreaterThan(15);
  });
});
