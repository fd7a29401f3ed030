import { consoles, type Console } from '../consoles';
import type { DetileParams } from '../params';

// Which formats are worth trying in a mode.

/** Those that a desktop GPU's dump is likely to hold. Others, such as `bgra8`, cannot be told from one of these. */
// prettier-ignore
const USUAL = [
  'r8', 'r16f', 'r16', 'rg8', 'b5g6r5', 'r32f', 'rg16f', 'rgba8', 'rg16', 'rgb10a2', 'd24s8', 'rg11b10f',
  'rgba16f', 'rg32f', 'rgba16', 'rgba32f', 'bc1', 'bc4', 'bc3', 'bc2', 'bc5', 'bc7', 'bc6h',
];
/** ASTC's size is told apart later. */
const MOBILE = ['etc2-rgb', 'etc2-rgba', 'eac-r11', 'eac-rg11', 'astc-4x4'];
const FOR_DESKTOP = ['ps4', 'ps5'];

/** The consoles that could have written this layout. In plain rows, that is those whose games often leave textures so. */
function consolesOf({ console: name, swizzleMode }: DetileParams): string[] {
  if (name !== 'any') return [name];
  if (swizzleMode === 'LINEAR_GENERAL') return ['ps5', 'switch', 'psp', 'ps2'];
  const found = Object.keys(consoles).filter(
    (each) => each !== 'any' && consoles[each].modes.includes(swizzleMode),
  );
  // A PC's dump, too, may be in Morton order.
  return found.length === 0 || swizzleMode.startsWith('MORTON') ? ['ps5', ...found] : found;
}

function listed(params: DetileParams, of: (console: Console, name: string) => string[]): string[] {
  return [...new Set(consolesOf(params).flatMap((name) => of(consoles[name], name)))];
}

/** The likeliest first. */
export function formatsFor(params: DetileParams): string[] {
  const names = listed(params, ({ formats }, name) =>
    FOR_DESKTOP.includes(name) ? USUAL : name === 'switch' ? [...USUAL, ...MOBILE] : formats,
  );
  // Indices without a palette look like grey. `bgrx8` would look smooth just by leaving a channel out.
  return [...names.filter((name) => name !== 'bgrx8'), ...(params.bitsPerElement === 4 ? ['l4'] : []), 'r8'];
}

export function paletteFormatsFor(params: DetileParams): string[] {
  return listed(params, ({ paletteFormats }) => paletteFormats);
}

export function swapsBytes(params: DetileParams): boolean {
  return consolesOf(params).some((name) => consoles[name].swapsBytes);
}
