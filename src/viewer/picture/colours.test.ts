import { formatHex, interpolate, lab65 } from 'culori';
import { describe, expect, test } from 'vitest';
import { leastDistance, seenWith, visions } from '../../testing/colourBlind';
import { CATEGORIES, DIVERGING, KINDS, RAMP, WHEEL } from './colours';

const SENTINEL = KINDS[4].colour;

describe.each(visions)('with %s', (vision) => {
  const steps = (colours: string[]) =>
    colours
      .map((colour) => lab65(seenWith(vision, colour)).l)
      .flatMap((lightness, at, all) => (at > 0 ? [lightness - all[at - 1]] : []));

  test('the ramp grows lighter at every stop, and starts clear of the sentinel', () => {
    expect(Math.min(...steps(RAMP))).toBeGreaterThan(4);
    expect(leastDistance(vision, [RAMP[0], SENTINEL])).toBeGreaterThan(10);
  });

  test('the diverging ramp grows lighter both ways, and its signs differ at every size', () => {
    const [below, above] = [DIVERGING.slice(0, 5).toReversed(), DIVERGING.slice(4)];
    expect(Math.min(...steps(below), ...steps(above))).toBeGreaterThan(4);
    for (const size of [1, 2, 3, 4])
      expect(leastDistance(vision, [below[size], above[size]])).toBeGreaterThan(25);
  });

  test('the wheel tells eight directions from each other, from rest and from the sentinel', () => {
    expect(leastDistance(vision, [...WHEEL, SENTINEL])).toBeGreaterThan(15);
  });

  test('the wheel tells them apart halfway to its rim too', () => {
    const halfway = WHEEL.map((colour) => formatHex(interpolate([WHEEL[8], colour])(0.5)));
    expect(leastDistance(vision, halfway)).toBeGreaterThan(7);
  });

  test('categories, and so masks, all differ', () => {
    expect(leastDistance(vision, CATEGORIES)).toBeGreaterThan(15);
  });
});
