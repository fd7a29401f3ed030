import { createField, type Field } from '../../core/field';
import { memo } from '../../core/memo';
import { randomSource } from '../../core/numbers';

export const CARD_WIDTH = 384;
export const CARD_HEIGHT = 256;

const BARS = [0xe8e8e8, 0xf2c230, 0x2fc4c9, 0x3fae4a, 0xc94fb4, 0xe0452f, 0x2f55d4, 0x14161a];

function colourAt(x: number, y: number, noise: number): number[] {
  const grey = (level: number) => [level, level, level];
  const radius = Math.hypot(x - 120, y - 100);
  if (y >= 232) return grey((255 * x) / (CARD_WIDTH - 1));
  if (y >= 200) return [16, 8, 0].map((shift) => (BARS[Math.floor(x / 48)] >> shift) & 255);
  // Rings that grow finer outwards, to a period of about 4 texels.
  if (radius < 76) return grey(128 + 112 * Math.cos(radius ** 2 / 100));
  if (x >= 232 && x < 344 && y >= 28 && y < 92) return grey(((x >> 3) + (y >> 3)) % 2 ? 235 : 25);
  if (x >= 232 && x < 344 && y >= 108 && y < 172)
    return [200, 120, 60].map((level) => level + 90 * (noise - 0.5));
  if (x % 32 === 0 || y % 32 === 0) return [190, 215, 240];
  return [24 + 0.5 * y, 64 + 0.35 * y, 150 + 0.12 * x];
}

/** Rings, checks, noise, one-texel lines, bars and a ramp: u8 [height, width, 4]. Links rely on it, so it never changes. */
export const testCard = memo((): Field => {
  const card = createField('u8', [CARD_HEIGHT, CARD_WIDTH, 4]);
  const random = randomSource(1);
  for (let texel = 0; texel < CARD_WIDTH * CARD_HEIGHT; texel++) {
    const colour = colourAt(texel % CARD_WIDTH, Math.floor(texel / CARD_WIDTH), random());
    card.data.set([...colour.map(Math.round), 255], 4 * texel);
  }
  return card;
});
