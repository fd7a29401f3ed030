import {
  clampRgb,
  differenceCiede2000,
  filterDeficiencyDeuter,
  filterDeficiencyProt,
  filterDeficiencyTrit,
  lrgb,
  rgb,
  type Rgb,
} from 'culori';

/** Machado, Oliveira and Fernandes's matrices (2009), at full severity. */
const FILTERS = {
  'normal vision': (colour: Rgb) => colour,
  protanopia: filterDeficiencyProt(1),
  deuteranopia: filterDeficiencyDeuter(1),
  tritanopia: filterDeficiencyTrit(1),
};

export type Vision = keyof typeof FILTERS;
export const visions = Object.keys(FILTERS) as Vision[];

/** The matrices are for linear light, and culori applies them to whatever it is given. */
export function seenWith(vision: Vision, colour: string): Rgb {
  const { r, g, b } = FILTERS[vision]({ ...lrgb(colour)!, mode: 'rgb' }) as Rgb;
  return clampRgb(rgb({ mode: 'lrgb', r, g, b }));
}

/** The CIEDE2000 distance of the two colours that look most alike. About 2 can just be seen, and 10 is plain. */
export function leastDistance(vision: Vision, colours: string[]): number {
  const seen = colours.map((colour) => seenWith(vision, colour));
  const distance = differenceCiede2000();
  return Math.min(...seen.flatMap((one, at) => seen.slice(0, at).map((other) => distance(one, other))));
}
