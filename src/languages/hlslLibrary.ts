// Slang code that supplies rules of HLSL which Slang lacks. It slows every compile, so each part is added only where it is needed.

const NUMBERS = ['float', 'int', 'uint'];

/** Slang would spread the number into a vector, and take a dot product. */
function scalingBy(scalar: string): string[] {
  const product = (result: string, sizes: string, a: string, b: string) =>
    `[ForceInline] ${result} mul${sizes}(${a} a, ${b} b) { return a * b; }`;
  const scaled = [
    ['<let N : int>', `vector<${scalar}, N>`],
    ...(scalar === 'float' ? [['<let R : int, let C : int>', 'matrix<float, R, C>']] : []),
  ].flatMap(([sizes, type]) => [product(type, sizes, scalar, type), product(type, sizes, type, scalar)]);
  return [product(scalar, '', scalar, scalar), ...scaled];
}

/** Slang would compare a signed value as an unsigned one. */
function signedAtomic(name: string): string {
  return `extension RWByteAddressBuffer {
    void Interlocked${name}(uint at, int value, out int old) {
      uint seen = Load(at);
      do { old = asint(seen); InterlockedCompareExchange(at, asuint(old), asuint(${name.toLowerCase()}(old, value)), seen); } while (seen != asuint(old));
    }
    void Interlocked${name}(uint at, int value) { int old; Interlocked${name}(at, value, old); }
  }`;
}

/**
 * In HLSL, `count *= 0.5` multiplies in floats, and `int /= uint` divides without a sign. Slang would first give the
 * right side the type of the left. Each generic function costs a compile a millisecond or two, so there are few.
 */
function mixedAssignments(sign: string): string[] {
  const assignment = (generic: string, a: string, b: string) =>
    `${generic} [ForceInline] ${a} operator${sign}=(inout ${a} a, ${b} b) { a = a ${sign} b; return a; }`;
  const pairs = [['int', 'float'], ['uint', 'float'], ...('/%'.includes(sign) ? [['int', 'uint']] : [])];
  return pairs.flatMap(([left, right]) => [
    assignment('', left, right),
    ...[right, `vector<${right}, N>`].map((b) =>
      assignment('__generic<let N : int>', `vector<${left}, N>`, b),
    ),
  ]);
}

const OVERLOADS: [use: RegExp, code: string[]][] = [
  [/\bmul\b/, NUMBERS.flatMap(scalingBy)],
  [
    /\bf16tof32\b/,
    ['float', 'int'].map(
      (scalar) =>
        `[ForceInline] vector<float, N> f16tof32<let N : int>(vector<${scalar}, N> bits) { return f16tof32(vector<uint, N>(bits)); }`,
    ),
  ],
  [/\.InterlockedM(in|ax)\b/, ['Min', 'Max'].map(signedAtomic)],
  ...['+', '-', '*', '/', '%'].map((sign): [RegExp, string[]] => [
    new RegExp(`\\${sign}=(?!\\s*\\d+u?\\s*[;)])`),
    mixedAssignments(sign),
  ]),
];

/** The overloads of HLSL's functions and operators that `text` may call. */
export function overloadsFor(text: string): string {
  return OVERLOADS.flatMap(([use, code]) => (use.test(text) ? code : [])).join('\n');
}

/** HLSL converts an `out` argument on its way in and out. Slang does that for a property, which `code` declares. */
export function convertingProperty(from: string, to: string): { name: string; code: string } {
  const name = `texelscopeAs_${to.replace(/\W+/g, '_')}`;
  return {
    name,
    code: `extension ${from} { property ${name} : ${to} { get { return (${to})this; } set { this = (${from})newValue; } } }`,
  };
}
