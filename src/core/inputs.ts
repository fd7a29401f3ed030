import { InputError } from './errors';
import { describeType, dtypes, type Dtype, type Field, type Fields, type FieldType } from './field';
import type { Params } from './params';
import { own } from './records';
import type { VariableKind } from './variableFile';

/** An exact length, or a named one that must agree wherever the name appears among a lab's inputs. */
export type Extent = number | { name: string; min: number; max: number };

export interface InputSpec {
  label: string;
  dtype: Dtype;
  /** Dtypes that will do as well. */
  otherDtypes?: readonly Dtype[];
  /** Left out, any shape will do. */
  shape?: readonly Extent[];
  optional?: boolean;
  /** No kernel reads it. A dropped file never goes here unless the user chose this input. */
  onlyShown?: boolean;
  /**
   * What a file is turned into. Left out, the input takes the file's values as they are stored.
   * Motion is previous minus current in UV units, y down, with (65504, −65504) for "none written".
   * Texels are a picture's rows as bytes.
   */
  accepts?: 'bytes' | 'depth' | 'motion' | 'grey' | 'colour' | 'texels' | VariableKind;
  /** For an input that accepts texels: the parameters that say how they are laid out. */
  paramsFor?: (texel: TexelType) => Params;
  /** Parameters that describe the file, such as a dump's width. The page resets them for a file of another size. */
  describedBy?: string[];
  /** An input of another operation, whose file moves here when the user changes to this one. */
  takesOver?: string;
  /** A shader's output or uniform, which can take a file but needs none. Any other input that suits comes before it. */
  spare?: boolean;
  /** A shader's buffer of structs, which takes a picture only if the user says so. */
  holdsStructs?: boolean;
  /** Stands in when the user's capture has nothing for this input. Made from the other inputs. */
  blank?: { label: string; make: (others: Fields) => Field };
}

/** What an input asks of a file. */
export type Target = Pick<InputSpec, 'accepts' | 'dtype'>;

export interface TexelType {
  dtype: Dtype;
  /** The channels' names, in the order of their bytes. */
  channels: string[];
  /** The integers are shares of 1. */
  normalised: boolean;
}

/** What importing depth and motion finds out about the frame that they show. */
export interface CaptureFacts {
  /** Depth is 1 at the near plane. */
  nearIsOne?: boolean;
  /** The smallest file's size, if it had to be enlarged to match the others. */
  capturedWidth?: number;
  capturedHeight?: number;
}

export type InputSpecs = Record<string, InputSpec>;

/** For an input that takes every dtype. */
export const ANY_ARRAY = { dtype: 'u8', otherDtypes: Object.keys(dtypes).slice(1) as Dtype[] } as const;

export function extent(name: string, min = 1, max = Infinity): Extent {
  return { name, min, max };
}

/** For a name that a user gave: a misspelt optional input would otherwise change the answer without a word. */
export function specNamed<Spec>(specs: Record<string, Spec>, name: string): Spec {
  const spec = own(specs, name);
  if (spec) return spec;
  throw new InputError(
    `There is no input "${name}"; this operation takes ${Object.keys(specs).join(', ') || 'none'}`,
  );
}

/** The input that a variable's name stands for, with or without its prefix. */
export function inputNamed(variable: string, inputs: string[]): string | undefined {
  return [variable, variable.replace(/^(in|out)_/, ''), `in_${variable}`, `out_${variable}`].find((name) =>
    inputs.includes(name),
  );
}

/** The input has no data yet. */
export class MissingInputError extends InputError {}

/** The input's data has the wrong dtype or shape, which no parameter can mend. */
export class UnfitInputError extends InputError {}

/** Keeps the inputs that `specs` names, and refuses a missing or ill-formed one by its name. */
export function checkInputs(specs: InputSpecs, given: Fields): Fields {
  const lengths = new Map<string, number>();
  const inputs: Fields = {};
  let missing: string | undefined;
  for (const [name, spec] of Object.entries(specs)) {
    const field = own(given, name);
    const wanted = describeSpec(spec, lengths);
    if (!field && !spec.optional) missing ??= `Input ${name} is missing; it needs ${wanted}`;
    if (!field) continue;
    if (!suits(field, spec))
      throw new UnfitInputError(`Input ${name} is ${describeType(field)}; it needs ${wanted}`);
    if (spec.shape && !fits(field.shape, spec.shape, lengths)) {
      // Two pictures that were converted from files can only differ in size.
      const other =
        spec.accepts && Object.keys(inputs).find((each) => specs[each].shape?.[0] === spec.shape![0]);
      throw new UnfitInputError(
        other
          ? `Input ${other} is ${sizeOf(inputs[other])}, but Input ${name} is ${sizeOf(field)}. They must have the same shape`
          : `Input ${name} is ${describeType(field)}; it needs ${wanted}`,
      );
    }
    inputs[name] = field;
  }
  if (missing) throw new MissingInputError(missing);
  return inputs;
}

/** Whether an array has the dtype and the shape for an input, whatever the other inputs are. */
export function suits({ dtype, shape }: FieldType, spec: InputSpec): boolean {
  const typeFits = dtype === spec.dtype || Boolean(spec.otherDtypes?.includes(dtype));
  return typeFits && (!spec.shape || fits(shape, spec.shape, new Map()));
}

const sizeOf = ({ shape: [height, width] }: Field) => `${width}×${height}`;

/** Refusals speak of `Input NAME`. This puts the words that the user knows it by in its place. */
export function withInputTitles(message: string, titles: Record<string, string>): string {
  return message.replace(/\bInput (\w+)/g, (words, name: string) => own(titles, name) ?? words);
}

function fits(shape: readonly number[], sides: readonly Extent[], lengths: Map<string, number>): boolean {
  return (
    shape.length === sides.length &&
    sides.every((wanted, axis) => {
      const length = shape[axis];
      if (typeof wanted === 'number') return length === wanted;
      if (!lengths.has(wanted.name)) lengths.set(wanted.name, length);
      return length === lengths.get(wanted.name) && length >= wanted.min && length <= wanted.max;
    })
  );
}

function describeSpec({ shape, ...spec }: InputSpec, lengths: Map<string, number>): string {
  const dtype = [spec.dtype, ...(spec.otherDtypes ?? [])].join(' or ');
  if (!shape) return `dtype ${dtype}, in any shape`;
  const sides = shape.map((wanted) => {
    if (typeof wanted === 'number') return wanted;
    const { name, min, max } = wanted;
    return (
      lengths.get(name) ??
      (max < Infinity ? `${name} (${min} to ${max})` : min ? `${name} (${min} or more)` : name)
    );
  });
  return `dtype ${dtype} and shape [${sides.join(', ')}]`;
}
