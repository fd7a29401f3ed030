import { halfToNumber } from '../../core/half';
import { Op } from './codes';

export interface Instruction {
  op: number;
  /** The words after the first. An instruction with a value starts with its type and its id. */
  words: number[];
}

export type Scalar = 'bool' | 'f16' | 'f32' | 'i32' | 'u32';

/** Something in a shader that cannot be run. Whoever catches it knows the line. */
export class Unsupported extends Error {}

const HEADER_WORDS = 5;
const MAGIC = 0x07230203;
const VERSION_1_3 = 0x00010300;

export function stringWords(text: string): number[] {
  const bytes = new Uint8Array(4 * Math.floor(text.length / 4) + 4);
  new TextEncoder().encodeInto(text, bytes);
  return [...new Uint32Array(bytes.buffer)];
}

function stringIn(words: number[]): string {
  return new TextDecoder().decode(Uint32Array.from(words)).split('\0')[0];
}

export function serialise(instructions: Instruction[], idBound: number): Uint32Array {
  const body = instructions.flatMap(({ op, words }) => [((words.length + 1) << 16) | op, ...words]);
  return Uint32Array.from([MAGIC, VERSION_1_3, 0, idBound, 0].concat(body));
}

const isType = (op: number) => op >= Op.TypeVoid && op <= Op.TypeFunction;
const keyOf = (id: number, member?: number) => `${id}.${member ?? ''}`;

/** A module as glslang writes it, indexed for reading. Types and constants can be added. */
export class SpirvModule {
  /** Types, constants and variables by id, each after those that it uses. */
  readonly globals = new Map<number, Instruction>();
  readonly functions = new Map<number, Instruction[]>();
  /** What comes before the globals, but for names and decorations. */
  readonly preamble: Instruction[] = [];
  idBound: number;
  private readonly valueTypes = new Map<number, number>();
  private readonly names = new Map<string, string>();
  private readonly decorations = new Map<string, number>();
  private readonly idsByContent = new Map<string, number>();

  constructor(binary: Uint32Array) {
    this.idBound = binary[3];
    let body: Instruction[] | undefined;
    for (let at = HEADER_WORDS; at < binary.length; at += binary[at] >>> 16) {
      const op = binary[at] & 0xffff;
      const words = [...binary.subarray(at + 1, at + (binary[at] >>> 16))];
      if (op === Op.Function) this.functions.set(words[1], (body = []));
      if (!body) this.readGlobal({ op, words });
      else body.push({ op, words });
      if (body && isType(this.globals.get(words[0])?.op ?? 0)) this.valueTypes.set(words[1], words[0]);
    }
  }

  private readGlobal({ op, words }: Instruction): void {
    const [first, second, third, fourth] = words;
    if (op === Op.Name) this.names.set(keyOf(first), stringIn(words.slice(1)));
    else if (op === Op.MemberName) this.names.set(keyOf(first, second), stringIn(words.slice(2)));
    else if (op === Op.Decorate) this.decorations.set(`${keyOf(first)} ${second}`, third ?? 1);
    else if (op === Op.MemberDecorate) this.decorations.set(`${keyOf(first, second)} ${third}`, fourth ?? 1);
    else if (isType(op)) this.define(first, { op, words }, words.slice(1));
    else if (op === Op.Undef || (op >= Op.ConstantTrue && op <= Op.Variable)) {
      this.define(second, { op, words }, [first, ...words.slice(2)]);
      this.valueTypes.set(second, first);
    } else this.preamble.push({ op, words });
  }

  private define(id: number, instruction: Instruction, content: number[]): void {
    this.globals.set(id, instruction);
    this.idsByContent.set([instruction.op, ...content].join(), id);
  }

  /** A new id; with `type`, for a value of that type. */
  newId(type?: number): number {
    if (type) this.valueTypes.set(this.idBound, type);
    return this.idBound++;
  }

  /** The id of a type, which is added if it is new. */
  type(op: number, ...operands: number[]): number {
    const key = [op, ...operands].join();
    if (!this.idsByContent.has(key)) this.readGlobal({ op, words: [this.newId(), ...operands] });
    return this.idsByContent.get(key)!;
  }

  /** The id of a u32, which is added if it is new. */
  constant(value: number): number {
    const type = this.type(Op.TypeInt, 32, 0);
    const key = [Op.Constant, type, value].join();
    if (!this.idsByContent.has(key)) this.readGlobal({ op: Op.Constant, words: [type, this.newId(), value] });
    return this.idsByContent.get(key)!;
  }

  /** The id of a new constant whose numbers are all 0. */
  zero(type: number): number {
    const id = this.newId();
    this.readGlobal({ op: Op.ConstantNull, words: [type, id] });
    return id;
  }

  global(id: number): Instruction {
    return this.globals.get(id)!;
  }

  /** The bits of a scalar constant. */
  constantValue(id: number): number | undefined {
    const found = this.globals.get(id);
    return found?.op === Op.Constant ? found.words[2] : undefined;
  }

  /** The numbers of a constant, or the default of a specialisation constant. */
  numbersIn(id: number): number[] | undefined {
    const { op, words = [] } = this.globals.get(id) ?? {};
    if (op === Op.ConstantComposite) return words.slice(2).flatMap((part) => this.numbersIn(part) ?? []);
    if (op !== Op.Constant && op !== Op.SpecConstant) return undefined;
    const [type, , bits] = words;
    const [f32] = new Float32Array(Uint32Array.of(bits).buffer);
    return [
      { bool: bits, u32: bits, i32: bits | 0, f32, f16: halfToNumber(bits) }[this.vectorOf(type).scalar],
    ];
  }

  retype(value: number, type: number): void {
    this.valueTypes.set(value, type);
  }

  typeOf(value: number): number {
    return this.valueTypes.get(value)!;
  }

  /** The type that a pointer's value has. */
  pointee(pointer: number): number {
    return this.global(this.typeOf(pointer)).words[2];
  }

  name(id: number, member?: number): string {
    return this.names.get(keyOf(id, member)) ?? '';
  }

  /** The decoration's operand, or 1 if it has none. */
  decoration(id: number, decoration: number, member?: number): number | undefined {
    return this.decorations.get(`${keyOf(id, member)} ${decoration}`);
  }

  /** The types of a struct's members, an array's elements or a matrix's columns. Anything else has none. */
  partsOf(type: number): number[] | undefined {
    const { op, words } = this.global(type);
    if (op === Op.TypeStruct) return words.slice(1);
    if (op === Op.TypeMatrix) return Array<number>(words[2]).fill(words[1]);
    if (op === Op.TypeArray) return Array<number>(this.constantValue(words[2])!).fill(words[1]);
    return undefined;
  }

  /** A scalar is a vector of size 1. */
  vectorOf(type: number): { scalar: Scalar; size: number } {
    const { op, words } = this.global(type);
    if (op === Op.TypeVector) return { ...this.vectorOf(words[1]), size: words[2] };
    if (op === Op.TypeBool) return { scalar: 'bool', size: 1 };
    const [, bits, signed] = words;
    if (op === Op.TypeFloat && bits <= 32) return { scalar: bits === 16 ? 'f16' : 'f32', size: 1 };
    if (op === Op.TypeInt && bits === 32) return { scalar: signed ? 'i32' : 'u32', size: 1 };
    if (op === Op.TypeInt || op === Op.TypeFloat)
      throw new Unsupported(`WebGPU has no ${bits}-bit ${op === Op.TypeInt ? 'integers' : 'floats'}`);
    throw new Unsupported('WebGPU has no pointers to buffers');
  }

  /** Refuses the id if it is a type of number, or of vector, that WGSL lacks. */
  refuseOddNumbers(id: number): void {
    const op = this.globals.get(id)?.op;
    if (op === Op.TypeInt || op === Op.TypeFloat || op === Op.TypeVector) this.vectorOf(id);
  }

  /** A scalar or a vector type, as WGSL writes it. */
  wgslType(type: number): string {
    const { scalar, size } = this.vectorOf(type);
    return vectorType(scalar, size);
  }
}

export function vectorType(scalar: Scalar, size: number): string {
  if (size === 1) return scalar;
  return scalar === 'bool' ? `vec${size}<bool>` : `vec${size}${scalar === 'f16' ? 'h' : scalar[0]}`;
}
