import { consoles } from './consoles';
import { tryLayout } from './layout';
import { mostLevels } from './layouts/level';
import { allowsMany, elementBitsOf, modes, usualSwap } from './modes';
import type { DetileParams } from './params';
import { elementFormats, elementParams, formatNameOf, storedBitsOf } from './texels/elementFormats';

// What follows when the user moves one control, so that the lab goes on running. Each gives only what must change.

type Change = Partial<DetileParams>;

/** `change`, and what `next` then asks for, less the values that `params` already has. */
function followed(
  params: DetileParams,
  change: Change,
  next: (params: DetileParams) => Change = () => ({}),
): Change {
  const all = Object.entries({ ...change, ...next({ ...params, ...change }) });
  return Object.fromEntries(all.filter(([name, value]) => params[name as keyof Change] !== value));
}

export function withinLimits(params: DetileParams): Change {
  const allowed = (count: 'mipLevels' | 'layers') =>
    allowsMany(count, params.swizzleMode, elementBitsOf(params)) ? params[count] : 1;
  const mipLevels = Math.max(1, Math.min(allowed('mipLevels'), mostLevels(params) || 1));
  return followed(params, {
    mipLevels,
    mipLevel: Math.min(params.mipLevel, mipLevels - 1),
    layers: allowed('layers'),
  });
}

const bitsOfFormat = (name: string) => storedBitsOf(elementFormats[name]);

/** A pitch, and then layers, give way if the layout refuses them. */
function withinMode(params: DetileParams): Change {
  const retreats: Change[] = [{}, { pitch: 0 }, { pitch: 0, layers: 1 }];
  const retreat = (limited: DetileParams) =>
    retreats.find((each) => tryLayout({ ...limited, ...each })) ?? {};
  return followed(params, withinLimits(params), retreat);
}

function withSwap(params: DetileParams): Change {
  const byteSwap = params.swizzleMode === 'XBOX360' ? usualSwap(elementBitsOf(params)) : params.byteSwap;
  return followed(params, { byteSwap }, withinMode);
}

/** A format brings its element's size, and if need be a mode that has that size. */
export function afterFormat(params: DetileParams): Change {
  if (params.showAs === 'auto') return {};
  const { swizzleMode: present } = params;
  const sameConsole = Object.values(consoles).findLast((each) => each.modes.includes(present))!;
  const choices = [present, ...(params.console === 'any' ? sameConsole : consoles[params.console]).modes];
  const swizzleMode = choices.find((name) => modes[name].bits.includes(bitsOfFormat(params.showAs)))!;
  return followed(params, { ...elementParams(params.showAs), swizzleMode }, withSwap);
}

/** A mode that lacks the element's size brings the likeliest format that it has. */
export function afterMode(params: DetileParams): Change {
  const { bits } = modes[params.swizzleMode];
  if (bits.includes(elementBitsOf(params))) return withSwap(params);
  const { formats } = Object.values(consoles).findLast((each) => each.modes.includes(params.swizzleMode))!;
  return followed(
    params,
    elementParams(formats.find((name) => bits.includes(bitsOfFormat(name)))!),
    withSwap,
  );
}

/** Values that the console lacks give way to its likeliest, of the same size if it has one. */
export function afterConsole(params: DetileParams): Change {
  if (params.console === 'any') return {};
  const {
    modes: itsModes,
    formats,
    paletteFormats,
    paletteOrder = 'linear',
    swapsBytes,
  } = consoles[params.console];
  const kept = (value: string, allowed: string[]) => (allowed.includes(value) ? value : allowed[0]);
  const sameSize = formats.filter((name) => bitsOfFormat(name) === elementBitsOf(params));
  const change: Change = {
    swizzleMode: kept(params.swizzleMode, itsModes),
    showAs: kept(formatNameOf(params), sameSize.length > 0 ? sameSize : formats),
    paletteFormat: kept(params.paletteFormat, paletteFormats),
    paletteOrder,
    byteSwap: swapsBytes ? params.byteSwap : 'none',
  };
  return followed(params, change, afterFormat);
}
