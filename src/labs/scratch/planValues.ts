import { typeToString } from 'wesl/core';
import { formatParam } from '../../core/params';
import { errorAt } from '../../core/problems';
import { own } from '../../core/records';
import type { SetupRow } from '../../core/shader';
import { misfitOf } from '../../engine/program/numberTypes';
import { capturedValue, endOf } from './captured';
import { sidesOf, sizeOf } from './planInputs';
import type { Planning } from './planning';
import type { Setting } from './settings';
import { FIRST_OUTPUT, FIRST_PICTURE, isPictureSize, type Supply } from './suppliedNames';

type Value = number | number[];
type Outcome = Pick<SetupRow, 'origin' | 'text'> & { value?: Value };

const MOST_PRINTED_NUMBERS = 16;

function describe(value: Value): string {
  if (typeof value === 'number' || value.length <= MOST_PRINTED_NUMBERS) return formatParam(value);
  return `${formatParam(value.slice(0, 4))},… (${value.length} numbers)`;
}

/** Gives each member and override its value, under its path. */
export function planValues(plan: Planning): void {
  const { settings, declared } = plan.analysis;
  for (const { name, role, place, binding } of declared.inputs.values()) {
    const file = role === 'uniform' && own(plan.task.inputs, name);
    if (!file) continue;
    const needed = Math.max(0, ...settings.filter(({ uniform }) => uniform?.variable === name).map(endOf));
    if (file.data.byteLength < needed)
      throw errorAt(
        place,
        `The file for ${name} has ${file.data.byteLength} bytes, and the members of ${binding!.typeName} reach to ${needed}`,
      );
  }

  for (const setting of settings) {
    const { path, numbers, override } = setting;
    const outcome = outcomeOf(plan, setting);
    if (!outcome) continue;
    const { value, origin, text } = outcome;
    if (value === undefined && override?.hasDefault && origin === 'default')
      plan.keptDefaults.push(override.declaredName);
    if (value !== undefined && !plan.analysis.shader.firstRules) {
      const misfit = [value]
        .flat()
        .map((number, at) => misfitOf(path, number, numbers[at]))
        .find(Boolean);
      if (misfit) throw errorAt(setting.place(), misfit);
      plan.values[path] = value;
    }
    plan.rows.push({
      kind: 'value',
      name: path,
      type: typeToString(setting.type),
      origin,
      text,
      place: setting.place(),
      param: setting.source === 'control' ? setting.param : setting.source === 'directive' ? undefined : path,
      input:
        declared.inputs.get(setting.uniform?.variable ?? '')?.role === 'uniform'
          ? setting.uniform!.variable
          : undefined,
    });
  }
}

function outcomeOf(plan: Planning, setting: Setting): Outcome | undefined {
  if (setting.source === 'name') return undefined;
  if (setting.source === 'directive') return { origin: 'written', text: 'from a "let" line or a loop' };
  const isGiven = setting.source === 'control' && setting.isGiven;
  const takesFile = plan.analysis.declared.inputs.get(setting.uniform?.variable ?? '')?.role === 'uniform';
  const captured = takesFile && !isGiven ? capturedValue(setting, plan.task.inputs) : undefined;
  if (captured !== undefined)
    return {
      value: captured,
      origin: 'given',
      text: `${describe(captured)}, from the file for ${setting.uniform!.variable}`,
    };

  if (setting.source === 'control') {
    const value = plan.paramValue(setting.param)!;
    return isGiven
      ? { value, origin: 'given', text: describe(value) }
      : { value, origin: 'default', text: `left at its default, ${describe(value)}` };
  }
  const supplied = setting.source === 'supplied' ? suppliedOutcome(plan, setting, setting.supply) : undefined;
  if (supplied) return supplied;
  const fallback = plan.analysis.shader.constants.get(setting.override?.declaredName ?? '')?.(
    () => undefined,
  );
  if (setting.override?.hasDefault)
    return {
      origin: 'default',
      text: `left at the default in the code${fallback === undefined ? '' : `, ${Number(fallback.toPrecision(7))}`}`,
    };
  return {
    origin: 'missing',
    text: `${setting.path} follows a size, and there is none. Give it a value (--set ${setting.path}=…)`,
  };
}

function suppliedOutcome(plan: Planning, setting: Setting, supply: Supply): Outcome | undefined {
  switch (supply.kind) {
    case 'padding':
      return {
        value: setting.numbers.length > 1 ? setting.numbers.map(() => 0) : 0,
        origin: 'inferred',
        text: 'padding, so 0',
      };
    case 'frame':
    case 'time':
      return {
        origin: 'inferred',
        text: `follows the clock, now at frame ${Number(plan.paramValue('frame'))}`,
      };
    case 'pointer': {
      const pointer = plan.paramValue('pointer') as number[];
      const value = setting.name === 'iMouse' ? shadertoyMouse(pointer, sizeOf(plan)?.height ?? 0) : pointer;
      return { value, origin: 'inferred', text: 'follows the pointer' };
    }
    case 'engine':
      return { origin: 'inferred', text: 'supplied for the field that it names' };
    case 'size': {
      const { of, fact } = supply;
      // With no picture, the size is only that of the controls, and an override has a better claim.
      const hasOwnSize =
        setting.override?.hasDefault &&
        isPictureSize(supply) &&
        !plan.picture &&
        plan.analysis.givenSides.length === 0;
      const sides = hasOwnSize ? undefined : sidesFor(plan, of);
      if (!sides) return undefined;
      const value = fact === 'both' ? [sides.width, sides.height] : (sides[fact] ?? 1);
      const what = fact === 'both' ? 'size' : fact;
      const isSet = of === FIRST_PICTURE && sizeOf(plan)?.input === undefined;
      if (isSet && !plan.picture && plan.analysis.givenSides.length === 0)
        return {
          value,
          origin: 'default',
          text: `${describe(value)}, since there is no picture and nothing sets width and height`,
        };
      return {
        value,
        origin: 'inferred',
        text: `${describe(value)}, ${isSet ? 'from the parameters width and height' : `the ${what} of ${of}`}`,
      };
    }
  }
}

/** Shadertoy counts rows from the bottom, and repeats the place while the button is down. */
function shadertoyMouse([x, y]: number[], height: number): number[] {
  return x < 0 ? [0, 0, 0, 0] : [x, height - 1 - y, x, height - 1 - y];
}

function sidesFor(
  plan: Planning,
  of: string,
): { width: number; height: number; channels?: number; length?: number } | undefined {
  if (of === FIRST_PICTURE) return sizeOf(plan);
  const { inputs, outputs } = plan.analysis.declared;
  if (of === FIRST_OUTPUT) {
    const [first] = outputs.values();
    const type = first && plan.outputs.get(first.name);
    return type && type.shape.length > 1 ? sidesOf(type, first.binding) : sizeOf(plan);
  }
  const field = plan.fieldNamed(of);
  if (!field) return { width: 0, height: 0, channels: 0, length: 0 };
  const binding = plan.tables.has(of) ? inputs.get(of)?.binding : outputs.get(of)?.binding;
  return { ...sidesOf(field, binding), length: field.shape.reduce((count, side) => count * side, 1) };
}
