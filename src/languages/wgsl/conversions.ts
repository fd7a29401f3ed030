import { ownLines, textOf, type Line } from '../listing';

// Direct3D turns a NaN into the whole number 0, and too large a float into the largest whole number.
// WGSL leaves the first open, and stops at the largest that a float can hold, 127 or 255 short.

const PREFIX = 'saturated_';

/** The function that turns floats into `type`, such as `vec2u`. */
export function conversionTo(type: string): string {
  return PREFIX + type;
}

function conversion(type: string): string {
  const [floats, bits] = ['f', 'u'].map((letter) => type.replace(/[iu]/, letter));
  const [limit, largest] = type.includes('u') ? ['0x1p32', '0xffffffff'] : ['0x1p31', '0x7fffffff'];
  const isNan = `(bitcast<${bits}>(x) & ${bits}(0x7fffffff)) > ${bits}(0x7f800000)`;
  return `fn ${conversionTo(type)}(x: ${floats}) -> ${type} {
    return select(select(${type}(x), ${type}(${largest}), x >= ${floats}(${limit})), ${type}(), ${isNan});
}
`;
}

/** The functions that pack two floats as halves. WGSL's own may give anything for a value that is too large. */
export const PACK_HALVES = { direct3d: 'packHalvesTowardZero', vulkan: 'packHalvesOrInfinity' };

const HALF_PACKERS = {
  // Direct3D 11's functional specification, 3.2.2: round toward zero, and never from a finite value to infinity.
  [PACK_HALVES.direct3d]: `
    let normal = min((magnitude - 0x38000000) >> vec2u(13), vec2u(0x7bff));
    let finite = select(normal, vec2u(abs(x) * 0x1p24), magnitude < vec2u(0x38800000));
    let isFinite = magnitude < vec2u(0x7f800000);`,
  [PACK_HALVES.vulkan]: `
    let isFinite = magnitude < bitcast<vec2u>(vec2f(65520));
    let packed = pack2x16float(select(vec2f(), x, isFinite));
    let finite = vec2u(packed & 0xffff, packed >> 16);`,
};

function halfPacker(name: string): string {
  return `fn ${name}(x: vec2f) -> u32 {
    let magnitude = bitcast<vec2u>(x) & vec2u(0x7fffffff);${HALF_PACKERS[name]}
    let special = select(vec2u(0x7c00), vec2u(0x7e00), magnitude > vec2u(0x7f800000));
    let halves = select(special, finite, isFinite) | ((bitcast<vec2u>(x) >> vec2u(16)) & vec2u(0x8000));
    return halves.x | (halves.y << 16);
}
`;
}

/** Adds the functions that the code calls. */
export function withConversions(lines: Line[]): Line[] {
  const packers = Object.keys(HALF_PACKERS).filter((name) => textOf(lines).includes(`${name}(`));
  const types = new Set(
    textOf(lines).match(new RegExp(`(?<=\\b${PREFIX})([iu]32|vec[234][iu])(?=\\()`, 'g')),
  );
  return lines.concat([...[...types].map(conversion), ...packers.map(halfPacker)].flatMap(ownLines));
}
