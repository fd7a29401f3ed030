import { createField, type Field } from '../../../core/field';
import { CATEGORIES, toRgba } from '../../../viewer/picture/colours';
import { slotsOf, UNUSED, type Tree } from '../tree';
import type { Look } from './state';

/** Those of the categories that show on a dark page and on a light one. */
const COLOURS = [6, 2, 4, 1, 7, 8].map((index) => CATEGORIES[index]);
const CHOSEN = CATEGORIES[5];

export function colourOf(index: number): string {
  return COLOURS[index % COLOURS.length];
}

function packed(colour: string, opacity: number): number {
  const channels = [...toRgba(colour).slice(0, 3), opacity];
  return channels.reduce((word, channel, index) => word | (Math.round(255 * channel) << (8 * index)), 0);
}

/** The boxes of a level, and those of the picked node and its slots, as rows of `Outline` in paint.wgsl. */
export function outlinesOf(tree: Tree, boxes: Look['boxes'], level: number, picked?: number): Field {
  const rows: number[] = [];
  const addSlots = (node: number, colour: number, quantised: boolean) =>
    slotsOf(tree, node).forEach((child, slot) => {
      if (quantised && child !== UNUSED) rows.push(node, slot, colour);
      // A primitive's exact box is kept nowhere.
      else if (child >= 0) rows.push(child, -1, colour);
    });

  const hasPick = picked !== undefined;
  // Beside a pick, the level is a pale blue that no reader takes for the pick's red.
  const colour = hasPick ? packed(CATEGORIES[2], 0.45) : packed(colourOf(level), 0.9);
  if (boxes !== 'none' && level === 0) rows.push(0, -1, colour);
  tree.depths.forEach((depth, node) => {
    if (boxes !== 'none' && depth === level - 1) addSlots(node, colour, boxes === 'quantised');
  });
  if (hasPick) {
    addSlots(picked, packed(CHOSEN, 0.6), boxes === 'quantised');
    rows.push(picked, -1, packed(CHOSEN, 1));
  }
  return createField('i32', [rows.length / 3, 3], rows);
}
