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

/** Adds the functions that the code calls. */
export function withConversions(lines: Line[]): Line[] {
  const types = new Set(
    textOf(lines).match(new RegExp(`(?<=\\b${PREFIX})([iu]32|vec[234][iu])(?=\\()`, 'g')),
  );
  return lines.concat([...types].flatMap((type) => ownLines(conversion(type))));
}
