import { InputError } from './errors';
import type { Fields } from './field';
import { own } from './records';

export type ParamValue = number | boolean | string | number[];
export type Params = Record<string, ParamValue>;

/** A constant, or a function of the parameters earlier in the table and of the checked inputs. */
type Dependent<T, P> = T | ((params: P, inputs: Fields) => T);

interface Described<P> {
  label: string;
  /** One line, shown with the control. */
  help: string;
  /** The heading that the control stands under. */
  group?: string;
  /** Few users need it. A group of such controls starts folded. */
  rare?: boolean;
  /** When false the control is hidden, but a given value is still checked. */
  shown?: (params: P) => boolean;
  /** When false the control is hidden and a given value is ignored. May read earlier parameters only. */
  used?: (params: P) => boolean;
  /** Parameters that go back to their defaults when this control moves, because it drives them. */
  drives?: string[];
  /** What else changes when the user moves this control, so that the values stay valid together. It gets the new value, unchecked. */
  follows?: (params: P) => Partial<P>;
  /** It says nothing about the data, so a preset's value for it stays when the user opens other data. */
  suitsAnyData?: boolean;
}

export interface NumberParam<P> extends Described<P> {
  kind: 'number';
  default: Dependent<number, P>;
  min: Dependent<number, P>;
  max: Dependent<number, P>;
  integer?: boolean;
  /** The useful part of a wide range. Any allowed value can still be typed. */
  slider?: Dependent<{ min: number; max: number; step?: number }, P>;
  /** Any larger value acts as this one does, so the slider ends here. May read all parameters. */
  ceiling?: (params: P, inputs: Fields) => number;
  unit?: string;
}

export interface BooleanParam<P> extends Described<P> {
  kind: 'boolean';
  default: boolean;
}

export interface Option<Value = string | number> {
  value: Value;
  /** What a program sees. Edited links rely on it, so it never changes. */
  code: number;
  label?: string;
  /** Another accepted spelling, such as a hardware mode number. */
  alias?: string | number;
}

export interface ChoiceParam<P> extends Described<P> {
  kind: 'choice';
  /** Without one the parameter is required. */
  default?: Dependent<string | number, P>;
  options: readonly Option[];
  /** The values that the menu lists at present, in that order. Any other is still allowed. */
  offered?: (params: P) => (string | number)[];
}

export interface ListParam<P> extends Described<P> {
  kind: 'list';
  /** Also fixes the length. */
  default: Dependent<number[], P>;
  /** The list is a column-major matrix with this many rows. */
  rows: Dependent<number, P>;
  /** The largest magnitude allowed; by default the largest finite f32. */
  limit?: number;
}

export type ParamSpec<P = Params> = NumberParam<P> | BooleanParam<P> | ChoiceParam<P> | ListParam<P>;
export type ParamTable<P = Params> = { [Name in keyof P]: ParamSpec<P> };

type ValueOf<Spec extends ParamSpec> = Spec extends { options: readonly Option<infer Value>[] }
  ? Value
  : { number: number; boolean: boolean; list: number[]; choice: never }[Spec['kind']];

/** The values that a table describes. Declare the table with `satisfies ParamTable`, so that its options keep their types. */
export type ParamsOf<Table extends ParamTable> = { [Name in keyof Table]: ValueOf<Table[Name]> };

export const LARGEST_F32 = 3.4028234663852886e38;

/** Options coded by position, so new ones go at the end; a number is its own code. */
export function options<const Values extends (string | number)[]>(
  ...values: Values
): Option<Values[number]>[] {
  return values.map((value, index) => ({ value, code: typeof value === 'number' ? value : index }));
}

/** A spec with every dependent entry worked out. */
export type SettledSpec<Spec = ParamSpec> = Spec extends unknown
  ? {
      [Key in keyof Spec]: Key extends 'shown' | 'used' | 'follows' | 'offered' | 'ceiling'
        ? Spec[Key]
        : Exclude<Spec[Key], (...args: never[]) => unknown>;
    }
  : never;

export interface ParamState {
  name: string;
  spec: SettledSpec;
  /** The given value if it is allowed, or else the default. */
  value: ParamValue;
  used: boolean;
  problem?: string;
  /** The values of the whole table. */
  all: Params;
}

const DEPENDENT_KEYS = ['default', 'min', 'max', 'slider', 'rows'];

/**
 * Works out each parameter without refusing any, so that controls can show a bad value and mend it.
 * Without `inputs`, parameters with a dependent entry are left out.
 */
export function inspectParams(table: ParamTable, given: Params, inputs?: Fields): ParamState[] {
  const params: Params = {};
  const states: ParamState[] = [];
  for (const [name, open] of Object.entries(table)) {
    const dependents = Object.entries(open).filter(
      ([key, entry]) => DEPENDENT_KEYS.includes(key) && typeof entry === 'function',
    );
    if (dependents.length > 0 && !inputs) continue;
    const used = open.used?.(params) ?? true;
    if (dependents.length > 0 && !used) continue;
    const settled = dependents.map(([key, entry]) => [key, entry(params, inputs)]);
    const spec = { ...open, ...Object.fromEntries(settled) } as SettledSpec;

    const typed = used ? own(given, name) : undefined;
    const accepted = typed === undefined ? spec.default : accept(spec, typed);
    const value = accepted ?? spec.default ?? (spec as ChoiceParam<Params>).options[0].value;
    const got = typed === undefined ? 'but is missing' : `not ${JSON.stringify(typed).slice(0, 80)}`;
    const problem =
      used && accepted === undefined ? `${name} must be ${expectation(spec)}, ${got}` : undefined;
    params[name] = value;
    states.push({ name, spec, value, used, problem, all: params });
  }
  return states;
}

/** Fills in defaults, and refuses an unknown or out-of-range parameter by its name. */
export function resolveParams<P>(table: ParamTable<P>, given: Partial<P>, inputs?: Fields): P;
export function resolveParams(table: ParamTable, given: Params, inputs?: Fields): Params {
  const unknown = Object.keys(given).find((name) => !Object.hasOwn(table, name));
  if (unknown !== undefined) {
    throw new InputError(`There is no parameter "${unknown}"; this lab has ${Object.keys(table).join(', ')}`);
  }
  const states = inspectParams(table, given, inputs);
  const problem = states.find((state) => state.problem)?.problem;
  if (problem) throw new InputError(problem);
  return valuesOf(states);
}

export function valuesOf(states: ParamState[]): Params {
  return Object.fromEntries(states.map(({ name, value }) => [name, value]));
}

/** A parameter as a program sees it: booleans and choices are codes. */
export function paramCode(spec: ParamSpec, value: ParamValue): number | number[] {
  if (spec.kind === 'choice') return spec.options.find((option) => option.value === value)!.code;
  return Array.isArray(value) ? value : Number(value);
}

/** Reads a value as it is typed in a link or after `--set`. */
export function parseParam(text: string): ParamValue {
  const trimmed = text.trim();
  if (/^(true|false)$/i.test(trimmed)) return trimmed.toLowerCase() === 'true';
  const parts = trimmed
    .replace(/^\[(.*)\]$/s, '$1')
    .trim()
    .split(/\s*[,;]\s*|\s+/);
  const numbers = parts.map((part) => (part === '' ? NaN : Number(part)));
  if (!numbers.every(Number.isFinite)) return trimmed;
  return numbers.length === 1 ? numbers[0] : numbers;
}

export function formatParam(value: ParamValue): string {
  if (Array.isArray(value)) return value.map(formatParam).join(',');
  return Object.is(value, -0) ? '-0' : String(value);
}

function accept(spec: SettledSpec, value: ParamValue): ParamValue | undefined {
  switch (spec.kind) {
    case 'number': {
      const fits = typeof value === 'number' && value >= spec.min && value <= spec.max;
      return fits && (!spec.integer || Number.isInteger(value)) ? value : undefined;
    }
    case 'boolean':
      return typeof value === 'boolean' || value === 0 || value === 1 ? Boolean(value) : undefined;
    case 'choice': {
      const spelt = (name?: ParamValue) => name?.toString().toLowerCase();
      return spec.options.find((option) => [spelt(option.value), spelt(option.alias)].includes(spelt(value)))
        ?.value;
    }
    case 'list': {
      const fits = Array.isArray(value) && value.length === spec.default.length;
      return fits && value.every((entry) => Math.abs(entry) <= (spec.limit ?? LARGEST_F32))
        ? value
        : undefined;
    }
  }
}

function expectation(spec: SettledSpec): string {
  switch (spec.kind) {
    case 'number': {
      const noun = spec.integer ? 'a whole number' : 'a number';
      if (spec.min <= -LARGEST_F32) return 'a finite number';
      return spec.max >= Number.MAX_SAFE_INTEGER
        ? `${noun}, ${spec.min} or more`
        : `${noun} from ${spec.min} to ${spec.max}`;
    }
    case 'boolean':
      return 'true or false';
    case 'choice':
      return `one of ${spec.options.map((option) => option.value).join(', ')}`;
    case 'list':
      return `${spec.default.length} finite numbers${spec.limit ? ` no larger than ${spec.limit}` : ''}`;
  }
}
