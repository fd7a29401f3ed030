import { compareFields, type Comparisons, type Ruling } from '../../core/compare';
import type { Fields } from '../../core/field';
import { addsExactly, isF32, isPowerOfTwo } from '../../core/float';
import { filterValues, mapValues } from '../../core/records';
import type { Fit } from './fit';
import { cornersOf, dot, meet, minus, rayAt, trianglesNear, type Ray, type Vector } from './rays';

/** Three differences, two products and three sums, with room for a division good to 2.5 ULP. */
const ROUNDING = 12 * 2 ** -24;
/** What flushing subnormal products to zero can lose, and where products overflow. */
const [FLUSHED, OVERFLOW] = [2 ** -122, 2 ** 126];

/** The two terms of each component of a × b. */
function crossTerms(a: Vector, b: Vector): number[][] {
  return [0, 1, 2].map((axis) => {
    const [i, j] = [(axis + 1) % 3, (axis + 2) % 3];
    return [a[i] * b[j], -a[j] * b[i]];
  });
}

/** How far f32 can take (a × b)·c from its true value: nowhere, if no step rounds. */
function errorOf(a: Vector, b: Vector, c: Vector): number {
  const cross = crossTerms(a, b);
  const sizes = cross.map(([one, other]) => Math.abs(one) + Math.abs(other));
  const terms = dot(sizes, c.map(Math.abs));
  if (terms === 0) return 0;
  if (terms > OVERFLOW) return Infinity;
  const isExact =
    [a, b, c].every((vector) => vector.every(isF32)) &&
    cross.every((pair, axis) => c[axis] === 0 || addsExactly(pair)) &&
    addsExactly(cross.map(([one, other], axis) => (one + other) * c[axis]));
  return isExact ? 0 : ROUNDING * terms + FLUSHED * (1 + Math.hypot(...c));
}

/** Whether f32 arithmetic may find a hit, whether it must, and how far off its t can be. */
function weigh(ray: Ray, corners: Vector[]): { may: boolean; must: boolean; t: number; error: number } {
  const { origin, direction, tMin, tMax } = ray;
  const [a, b, c] = corners;
  const { facing, t, sides } = meet(ray, corners);
  const errors = corners.map((p, edge) =>
    errorOf(minus(p, origin), minus(corners[(edge + 1) % 3], p), direction),
  );
  const inside = (doubt: number) =>
    [1, -1].some((sign) => sides.every((w, edge) => sign * w + doubt * errors[edge] >= 0));
  const facingError = errorOf(minus(b, a), minus(c, a), direction);
  if (Math.abs(facing) <= 2 * facingError) {
    return { may: facingError > 0 && inside(1), must: false, t: 0, error: Infinity };
  }
  const inTerms = errorOf(minus(b, a), minus(c, a), minus(a, origin)) + Math.abs(t) * facingError;
  const inDivision =
    t === 0 || (isPowerOfTwo(facing) && Math.abs(t) > FLUSHED) ? 0 : ROUNDING * Math.abs(t) + FLUSHED;
  const error = (2 * inTerms) / Math.abs(facing) + inDivision;
  return {
    may: inside(1) && t + error >= tMin && t - error <= tMax,
    must: inside(-1) && t - error >= tMin && t + error <= tMax,
    t,
    error,
  };
}

/** Another triangle than the reference's is undecided if rounding can make it a hit, and none nearer is certain. */
export function compareHits(fit: Fit, inputs: Fields, got: Fields, expected: Fields): Comparisons {
  const { hitT, hitPrim } = { ...expected, ...got };

  function judge(index: number): Ruling {
    const ray = rayAt(inputs, index);
    const [t, primitive, wanted] = [hitT.data[index], hitPrim.data[index], expected.hitPrim.data[index]];
    if (!ray) return 'wrong';
    const near = primitive === wanted ? [primitive] : trianglesNear(fit, ray);
    if (primitive === -1 ? t !== -1 : !near.includes(primitive)) return 'wrong';
    let reach = Infinity;
    if (primitive !== -1) {
      const corners = cornersOf(inputs, primitive);
      const chosen = weigh(ray, corners);
      if (!chosen.may || !(chosen.error === Infinity || Math.abs(t - chosen.t) <= chosen.error))
        return 'wrong';
      if (primitive === wanted) return 'close';
      // Copies of one triangle tie however they round, and the lower must win.
      if (wanted >= 0 && String(corners) === String(cornersOf(inputs, wanted))) return 'wrong';
      reach = chosen.t - chosen.error;
    }
    const passedOver = near.some((other) => {
      const rival = weigh(ray, cornersOf(inputs, other));
      const furthest = rival.t + rival.error;
      return rival.must && (furthest < reach || (furthest === reach && other < primitive));
    });
    return passedOver ? 'wrong' : 'undecided';
  }

  return mapValues(
    filterValues(got, (_, name) => name.startsWith('hit')),
    (field, name) => compareFields(field, expected[name], judge),
  );
}
