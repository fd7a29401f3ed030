import type { View } from '../core/document';
import type { Size } from './projection';

/** Selects the texel at a row-major index, and brings it to the middle, close enough to be seen. */
export function focusOn(
  index: number,
  { width, height }: Size,
  space: string | undefined,
  view: View,
): Partial<View> {
  const [x, y] = [index % width, Math.floor(index / width)];
  const zoom = Math.max(view.camera?.zoom ?? 1, Math.max(width, height) / 32);
  return { selected: { x, y, space }, camera: { x: (x + 0.5) / width, y: (y + 0.5) / height, zoom } };
}
