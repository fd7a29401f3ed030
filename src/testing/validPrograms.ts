import { randomSource } from '../core/numbers';

// Valid WGSL of the kinds that trip a parser, a rewrite or a uniform's packing. All arithmetic is on u32, so it is exact.

export const RESULT_WORDS = 8;

/** Names that the lab, the engine or WGSL itself also has a use for. */
const MEMBER_NAMES = [
  'size',
  'width',
  'time',
  'frame',
  'bytes_per_row',
  'has_fog',
  'want_x',
  'pad',
  'scale',
  'round',
  'a_width',
  'größe',
  'play',
  'pointer',
];
const LOCAL_NAMES = ['a', 'b', 'hit', 'size', 'vec4u', 'textureStore', 'p', 'i', 'array', 'bool'];
const GAPS = [' ', ' ', ' ', '\n', ' /* { ( < */ ', ' // > }\n', '\r\n', ' /* /* ; */ */ '];

/** A type in the uniform, with the expression for each of its numbers after the path to it. */
interface Shape {
  text: string;
  numbers: string[];
}

export interface ValidProgram {
  text: string;
  /** For each member of the uniform `p`, by its path, a list of its numbers' expressions. */
  members: Record<string, string[]>;
}

/** The program reads the uniform `p`, and writes `result`, of RESULT_WORDS words, in one workgroup. */
export function validProgram(seed: number): ValidProgram {
  const random = randomSource(seed);
  const below = (count: number) => Math.floor(random() * count);
  const pick = <T>(choices: readonly T[]) => choices[below(choices.length)];
  const times = <T>(count: number, make: (index: number) => T) =>
    Array.from({ length: count }, (_, index) => make(index));
  const declarations: string[] = [];
  const members: ValidProgram['members'] = {};

  function leaf(): Shape {
    const [size, columns] = [2 + below(3), 2 + below(3)];
    const vector = (text: string, count: number): Shape => ({
      text,
      numbers: times(count, (at) => `[${at}]`),
    });
    const repeat = (text: string, count: number, { numbers }: Shape): Shape => ({
      text,
      numbers: times(count, (at) => numbers.map((number) => `[${at}]${number}`)).flat(),
    });
    const shape = pick([
      { text: pick(['u32', 'i32', 'f32']), numbers: [''] },
      vector(pick([`vec${size}f`, `vec${size}<u32>`, `vec${size}< i32 >`]), size),
      repeat(`mat${columns}x${size}f`, columns, vector('', size)),
      repeat(`array<vec4<u32>, (4 >> 1) + ${size - 2}>`, size, vector('', 4)),
    ]);
    if (below(4) > 0) return shape;
    declarations.push(`alias T${declarations.length} = ${shape.text};`);
    return { ...shape, text: `T${declarations.length - 1}` };
  }

  function struct(path: string, depth: number): string {
    const names = [...new Set(times(1 + below(4), () => pick(MEMBER_NAMES)))];
    const lines = names.map((name) => {
      if (depth > 0 && below(4) === 0)
        return `@align(32) @size(2048) ${name}: ${struct(`${path}.${name}`, depth - 1)},`;
      const { text, numbers } = leaf();
      members[`${path}.${name}`] = numbers.map((number) => `${path}.${name}${number}`);
      return `${pick(['', '', '@align(32) ', '@size(16 * 5) '])}${name}: ${text},`;
    });
    declarations.push(`struct S${declarations.length} { ${lines.join(' ')} }`);
    return `S${declarations.length - 1}`;
  }

  function expression(names: string[], depth: number, callable: number): string {
    if (depth === 0) return below(8) === 0 ? 'gain' : pick(names);
    const next = () => expression(names, depth - 1, callable);
    const name = () => pick(names);
    return pick([
      () => `(${next()} ${pick(['+', '-', '*', '^', '&', '|', '%', '/'])} (${next()} | 1u))`,
      () => `(${name()} + ${next()} * ${name()} - ${name()})`,
      () => `select(u32(${name()} < ${name()}), ${next()}, ${name()} > ${name()})`,
      () =>
        `u32(${name()} < ${name()} && ${name()} + 1u >= ${name()} * 2u && ${name()} % 4u != ${name()} >> 1u)`,
      () => `u32(- -i32(${next()}) - -1)`,
      () => `vec2<u32>(${next()}, ${name()} << 1u)[u32(${name()} <= ${name()})]`,
      () => `bitcast<u32>(~i32(${next()}))`,
      () => (callable > 0 ? `f${below(callable)}(${next()}).t` : name()),
    ])();
  }

  function statements(outer: string[], depth: number, callable: number): string {
    const names = [...outer];
    const value = () => expression(names, 1 + below(2), callable);
    const block = (...more: string[]) =>
      depth > 0 ? statements([...names, ...more], depth - 1, callable) : `total += ${value()};`;
    const count = `n${depth}`;
    const declared = new Set<string>();
    return times(1 + below(3), () =>
      pick([
        () => `total = total * 31u + ${value()};`,
        () => {
          // It may hide an outer name, and start from that name's value.
          const local = pick(LOCAL_NAMES.filter((each) => !declared.has(each)));
          const text = `${pick(['let', 'var'])} ${local} = ${names.includes(local) ? `${local} + ` : ''}${value()};`;
          declared.add(local);
          names.push(local);
          return text;
        },
        () =>
          `for (var ${count} = 0u; ${count} < 3u; ${count}++) { if ${count} == 1u { continue; } ${block(count)} }`,
        () => `{ var ${count} = 2u; while ${count} > 0u { ${count}--; ${block(count)} } }`,
        () =>
          `{ var ${count} = 0u; loop { { ${block(count)} } continuing { ${count}++; break if ${count} >= 2u; } } }`,
        () => `switch ${value()} % 3u { case 0u, 1u, { ${block()} } default: { ${block()} } }`,
        () => `if (${value()} & 1u) == 0u { ${block()} } else if total < 9u { ; } else { ${block()} }`,
        () => `{ let at = &total; *at ^= ${value()}; _ = ${value()}; }`,
      ])(),
    ).join(' ');
  }

  const uniform = struct('p', 1);
  const helpers = times(below(3), (index) => {
    const ending = pick(['return make(total);', 'let hit = make(total); loop { return hit; }']);
    return `fn f${index}(a: u32,) -> hit { var total = a; { ${statements(['a', 'total'], 1, index)} } ${ending} }`;
  });
  const reads = Object.values(members)
    .flat()
    .map((number, at) => `result[${1 + (at % 6)}] = result[${1 + (at % 6)}] * 7u + u32(${number});`);
  const code = [
    ...declarations,
    'struct hit { t: u32 } fn make(t: u32) -> hit { return hit(t); } override gain = 3u; const_assert 1 < 2;',
    `@group(0) @binding(0) var<uniform> p: ${uniform};`,
    `@group(0) @binding(${pick([1, 999])}) var<storage, read_write> result: array<u32>;`,
    ...helpers,
    below(3) === 0
      ? `@fragment fn shade() -> @location(0) u32 { var total = 1u; { ${statements(['total'], 1, helpers.length)} } return total; }`
      : '',
    `@compute @workgroup_size(1) fn main(@builtin(local_invocation_index) b: u32) { var total = b + 5u; ${reads.join(' ')}`,
    `{ ${statements(['b', 'total'], 2, helpers.length)} } result[0] = total; result[7] = arrayLength(&result); }`,
  ].join('\n');
  const prose = pick(['', '//! A module comment.\n//! see the paper\n', '/*\n//! pass main: 9\n*/\n']);
  return { text: prose + code.replace(/ /g, () => pick(GAPS)), members };
}
