import { InputError } from './errors';
import { describeType, dtypes, type Dtype, type Field, type Fields } from './field';
import { own } from './records';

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
  /**
   * What a file is turned into. Left out, the input takes the file's values as they are stored.
   * Motion is previous minus current in UV units, y down, with (65504, −65504) for "none written".
   */
  accepts?: 'bytes' | 'depth' | 'motion' | 'grey' | 'colour';
  /** An input of another operation, whose file moves here when the user changes to this one. */
  takesOver?: string;
  /** Stands in when the user's capture has nothing for this input. Made from the other inputs. */
  blank?: { label: string; make: (others: Fields) => Field };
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

/** Keeps the inputs that `specs` names, and refuses a missing or ill-formed one by its name. */
/** For a name that a user gave: a misspelt optional input would otherwise change the answer without a word. */
export function specNamed<Spec>(specs: Record<string, Spec>, name: string): Spec {
  const spec = own(specs, name);
  if (spec) return spec;
  throw new InputError(
    `There is no input "${name}"; this operation takes ${Object.keys(specs).join(', ') || 'none'}`,
  );
}

export function checkInputs(specs: InputSpecs, given: Fields): Fields {
  const lengths = new Map<string, number>();
  const inputs: Fields = {};
  for (const [name, spec] of Object.entries(specs)) {
    const field = own(given, name);
    const wanted = describeSpec(spec, lengths);
    if (!field && spec.optional) continue;
    if (!field) throw new InputError(`Input ${name} is missing; it needs ${wanted}`);
    const typeFits = field.dtype === spec.dtype || spec.otherDtypes?.includes(field.dtype);
    if (!typeFits || (spec.shape && !fits(field.shape, spec.shape, lengths))) {
      throw new InputError(`Input ${name} is ${describeType(field)}; it needs ${wanted}`);
    }
    inputs[name] = field;
  }
  return inputs;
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
