export interface Description {
  code: string;
  /** Plain text. */
  help?: string;
}

/** Each line is a name, with its arguments or its type, and then a sentence or two. */
function table(lines: string): Record<string, Description> {
  const rows = lines
    .trim()
    .split('\n')
    .map((line) => line.split(' | '));
  return Object.fromEntries(rows.map(([code, help]) => [/\w+/.exec(code)![0], { code, help }]));
}

/** Those that a compute shader can call. */
export const BUILT_IN_FUNCTIONS = table(`
abs(x) | The magnitude. The most negative i32 stays as it is.
acos(x) | The angle with this cosine, from 0 to π. Undefined outside -1 to 1.
acosh(x) | The inverse of cosh. Undefined below 1.
all(v) | Whether every component is true.
any(v) | Whether some component is true.
arrayLength(&a) | The number of elements in the field, a last one that is not whole included.
asin(x) | The angle with this sine, from -π/2 to π/2. Undefined outside -1 to 1.
asinh(x) | The inverse of sinh.
atan(x) | The angle with this tangent, from -π/2 to π/2.
atan2(y, x) | The direction of (x, y), from -π to π. Note that y comes first.
atanh(x) | The inverse of tanh. Undefined outside -1 to 1.
atomicAdd(&a, v) | Adds in one step, and gives the old value.
atomicAnd(&a, v) | Keeps only the bits of v in one step, and gives the old value.
atomicCompareExchangeWeak(&a, expected, v) | Stores v if it finds expected. It may fail for no reason, so test .exchanged; .old_value is what it found.
atomicExchange(&a, v) | Stores v, and gives the old value.
atomicLoad(&a) | Reads an atomic. It orders no other access.
atomicMax(&a, v) | Keeps the greater in one step, and gives the old value.
atomicMin(&a, v) | Keeps the lesser in one step, and gives the old value.
atomicOr(&a, v) | Sets the bits of v in one step, and gives the old value.
atomicStore(&a, v) | Writes an atomic. It orders no other access.
atomicSub(&a, v) | Subtracts in one step, and gives the old value.
atomicXor(&a, v) | Flips the bits of v in one step, and gives the old value.
bitcast<T>(x) | The same bits as another type of the same size.
ceil(x) | Rounds up.
clamp(x, low, high) | x, held between the two.
cos(angle) | In radians. Its accuracy is promised only from -π to π.
cosh(x) | The hyperbolic cosine.
countLeadingZeros(x) | The zeros above the highest set bit; 32 for 0.
countOneBits(x) | The number of set bits.
countTrailingZeros(x) | The zeros below the lowest set bit; 32 for 0.
cross(a, b) | The vector at right angles to two vec3.
degrees(radians) | Multiplies by 180/π.
determinant(m) | Of a square matrix.
distance(a, b) | The length of a - b.
dot(a, b) | The sum of the components' products.
dot4I8Packed(a, b) | The dot product of four signed bytes in each u32.
dot4U8Packed(a, b) | The dot product of four unsigned bytes in each u32.
exp(x) | e to the power x.
exp2(x) | 2 to the power x.
extractBits(x, offset, count) | A field of bits, moved down. An i32 is sign-extended.
faceForward(v, a, b) | v if dot(a, b) is negative, and otherwise -v.
firstLeadingBit(x) | The position of the highest set bit (of an i32, the highest unlike its sign); all ones if there is none.
firstTrailingBit(x) | The position of the lowest set bit; all ones for 0.
floor(x) | Rounds down.
fma(a, b, c) | a * b + c. It may round once or twice.
fract(x) | x - floor(x). A tiny negative x can give 1.
frexp(x) | Splits x into .fract, of magnitude 0.5 to 1, and .exp, a power of two.
insertBits(x, bits, offset, count) | x with a field of bits replaced.
inverseSqrt(x) | 1 / sqrt(x). Undefined for 0 and below.
ldexp(x, power) | x times 2 to a whole power.
length(v) | The Euclidean length.
log(x) | The natural logarithm. Undefined for 0 and below.
log2(x) | The logarithm to base 2. Undefined for 0 and below.
max(a, b) | The greater, by component.
min(a, b) | The lesser, by component.
mix(a, b, t) | a at t = 0 and b at t = 1, along a line. t is not clamped.
modf(x) | Splits x into .whole and .fract, both with its sign.
normalize(v) | v with length 1. Undefined for a zero vector.
pack2x16float(v) | Two floats as halves in a u32, the first in the low bits. lib::half has an exact conversion.
pack2x16snorm(v) | Two values from -1 to 1 as signed 16-bit numbers, the first in the low bits.
pack2x16unorm(v) | Two values from 0 to 1 as 16-bit numbers, the first in the low bits.
pack4x8snorm(v) | Four values from -1 to 1 as signed bytes, the first in the low bits.
pack4x8unorm(v) | Four values from 0 to 1 as bytes, the first in the low bits.
pack4xI8(v) | The low bytes of a vec4i, in a u32.
pack4xI8Clamp(v) | A vec4i as signed bytes, each held to -128 to 127.
pack4xU8(v) | The low bytes of a vec4u, in a u32.
pack4xU8Clamp(v) | A vec4u as bytes, each held to 255.
pow(x, power) | Undefined for a negative x, even with a whole power.
quantizeToF16(x) | x at the precision of an f16.
radians(degrees) | Multiplies by π/180.
reflect(incident, normal) | The direction after a mirror. The normal must have length 1.
refract(incident, normal, ratio) | The direction through a surface, or zero if all is reflected.
reverseBits(x) | The bits in the opposite order.
round(x) | The nearest whole number. Ties go to the even one.
saturate(x) | x, held between 0 and 1.
select(ifFalse, ifTrue, condition) | Chooses without a branch; both values are evaluated. Note that the false one comes first.
sign(x) | -1, 0 or 1.
sin(angle) | In radians. Its accuracy is promised only from -π to π.
sinh(x) | The hyperbolic sine.
smoothstep(low, high, x) | An S-curve from 0 at low to 1 at high.
sqrt(x) | Undefined below 0.
step(edge, x) | 1 from the edge upwards, and 0 below it.
storageBarrier() | Waits for the workgroup, and shows it its own storage writes. It does nothing between workgroups.
subgroupAdd(x) | The sum over the subgroup. Needs "enable subgroups;".
subgroupAll(b) | Whether it is true throughout the subgroup.
subgroupAny(b) | Whether it is true anywhere in the subgroup.
subgroupBallot(b) | A vec4u with a bit for each lane where it is true.
subgroupBroadcast(x, lane) | The value in one lane, which must be a constant.
subgroupBroadcastFirst(x) | The value in the lowest active lane.
subgroupElect() | True in the lowest active lane alone.
subgroupExclusiveAdd(x) | The sum over the lanes below this one.
subgroupInclusiveAdd(x) | The sum over this lane and those below it.
subgroupMax(x) | The greatest in the subgroup.
subgroupMin(x) | The least in the subgroup.
subgroupShuffle(x, lane) | The value in any lane.
subgroupShuffleXor(x, mask) | The value in the lane whose number differs by these bits.
tan(angle) | In radians.
tanh(x) | The hyperbolic tangent.
textureBarrier() | Waits for the workgroup, and shows it its own texture writes.
textureDimensions(t) | The width and height, in texels.
textureGather(channel, t, sampler, uv) | One channel of the four texels that a linear sample would blend.
textureLoad(t, at, level) | One texel, unfiltered. A storage texture takes no level.
textureSampleGrad(t, sampler, uv, ddx, ddy) | Samples with the given derivatives.
textureSampleLevel(t, sampler, uv, level) | Samples at uv, from 0 to 1. A compute shader uses this in place of textureSample.
textureStore(t, at, value) | Writes one texel of a storage texture.
transpose(m) | Swaps rows and columns.
trunc(x) | Rounds towards 0.
unpack2x16float(word) | Two halves as a vec2f, the low bits first.
unpack2x16snorm(word) | Two signed 16-bit numbers as values from -1 to 1.
unpack2x16unorm(word) | Two 16-bit numbers as values from 0 to 1.
unpack4x8snorm(word) | Four signed bytes as values from -1 to 1.
unpack4x8unorm(word) | Four bytes as values from 0 to 1, the low one first.
unpack4xI8(word) | Four signed bytes as a vec4i.
unpack4xU8(word) | Four bytes as a vec4u.
workgroupBarrier() | Waits for the workgroup, and shows it its writes to workgroup memory. All of it must get here.
workgroupUniformLoad(&w) | Reads workgroup memory between barriers, so that the value may steer a branch that has one.
`);

export const BUILT_IN_VALUES = table(`
global_invocation_id: vec3u | This invocation's place in the whole dispatch.
local_invocation_id: vec3u | Its place in its workgroup.
local_invocation_index: u32 | Its place in its workgroup as one number, with x running fastest.
workgroup_id: vec3u | Its workgroup's place in the dispatch.
num_workgroups: vec3u | The counts that were dispatched.
subgroup_invocation_id: u32 | Its lane in its subgroup.
subgroup_size: u32 | The lanes in a subgroup, which differ between GPUs.
`);

export const BUILT_INS = { ...BUILT_IN_FUNCTIONS, ...BUILT_IN_VALUES };
