import { expect, test } from 'vitest';
import { decodeRandomElements } from '../../testing/randomElements';

// These values equal Mesa's for ETC2 and EAC. For ASTC, where most random blocks are illegal, they are within 1 of
// astcenc 4.2, which rounds otherwise; vectors/consoles has exact answers for legal blocks.
test.each([
  ['etc2-rgb', '391efc8d6a50857c'],
  ['etc2-rgba1', '6a2d601191868f0e'],
  ['etc2-rgba', '087452fe8e72e9f9'],
  ['eac-r11', '2faad832acda105e'],
  ['eac-r11s', 'cd2c78b71edac15b'],
  ['eac-rg11', '1a1865ce470fe79a'],
  ['eac-rg11s', '8d9e3eb3ab4d2487'],
  ['astc-4x4', '23e6fd0ee4c44f4a'],
  ['astc-5x4', '605ddac91bc49eb6'],
  ['astc-5x5', 'cf5e0683edefde25'],
  ['astc-6x5', 'f14b8ffd8ddc1049'],
  ['astc-6x6', '688e3aa13286dd99'],
  ['astc-8x5', 'f6bb8829dac59910'],
  ['astc-8x6', '1bf2f539ee2c8ee7'],
  ['astc-8x8', '8f59ebfe9448d1be'],
  ['astc-10x5', '7d8095e5e81550c9'],
  ['astc-10x6', 'cc005ecf0c7cf114'],
  ['astc-10x8', '8de67e0e45096200'],
  ['astc-10x10', '124b56c6848d14e4'],
  ['astc-12x10', 'e6e1da306ef94d1d'],
  ['astc-12x12', '3e0688a4eed14e62'],
])('random bytes decode as %s the way other decoders have it', async (name, digest) => {
  expect((await decodeRandomElements(name)).digest).toBe(digest);
});
