import { InputError } from '../../core/errors';
import { byteLength, describeType, elementCount, type Field, type FieldType } from '../../core/field';
import { levelName } from '../../core/mipLevels';
import { errorAt } from '../../core/problems';
import { own } from '../../core/records';
import type { SetupRow } from '../../core/shader';
import type { VariableFile } from '../../core/variableFile';
import { extentOf, isLayered } from '../../engine/program/textureFormats';
import { isTexture, type Binding } from '../../engine/program/variables';
import { goesDown, type Input } from './declarations';
import { countElements, elementMembers, elementsOf, gridOfArray } from './elements';
import { fitInput, type Fitted } from './fitInput';
import { generate, generateLevels } from './generated';
import { INPUT_KINDS } from './inputKinds';
import type { Picture, Planning } from './planning';
import { followsPicture } from './settings';
import { describeStandIn } from './standIns';
import { isPictureSize } from './suppliedNames';

/** A field's sides as a picture's. A list is one row. */
export function sidesOf({ shape }: FieldType, binding?: Binding): Picture & { channels: number } {
  if (binding && isTexture(binding)) return extentOf(shape, binding);
  const [height, width, channels = 1] = shape.length < 2 ? [1, elementCount(shape)] : shape;
  return { width, height, channels, layers: 1 };
}

/** What a row says of a buffer of structs. */
export function structLayoutOf(binding?: Binding): SetupRow['elements'] {
  const members = binding?.kind === 'storage' ? elementMembers(binding.whole) : undefined;
  if (!members || binding?.kind !== 'storage') return undefined;
  const { byteOffset, strideBytes } = elementsOf(binding.whole);
  return { byteOffset, strideBytes, members };
}

/** Puts each input, as its variable needs it, among the plan's tables, and finds the first picture. */
export function planInputs(plan: Planning): void {
  const { inputs } = plan.analysis.declared;
  const isGiven = ({ name }: Input) => own(plan.task.inputs, name) !== undefined;
  // A generated input's size may name those of the files.
  const inOrder = [...inputs.values()].filter(({ role }) => role !== 'uniform');
  for (const input of inOrder.filter(isGiven)) addInput(plan, input, own(plan.task.inputs, input.name)!);
  plan.picture = firstPicture(plan, inOrder);
  supplySize(plan);
  for (const input of inOrder.filter((each) => !isGiven(each))) {
    const { generated } = input;
    if (generated) {
      const shape = generated.shape.map((side) => plan.whole(side, input.place));
      addInput(plan, input, generate(generated.dtype, shape, generated.pattern, generated.seed));
    } else if (input.role === 'read') {
      plan.rows.push(missingRow(input));
    }
  }
  plan.picture ??= firstPicture(plan, inOrder) ?? firstArray(plan, inOrder);
  supplySize(plan);
}

function addInput(plan: Planning, input: Input, file: VariableFile): void {
  const { name, binding, place, line } = input;
  const fit = (level: Field): Fitted => {
    try {
      return convert(input, level, file.picture, plan.analysis.shader.firstRules);
    } catch (error) {
      throw error instanceof InputError
        ? errorAt(place, `The data for ${name} does not fit: ${error.message}`)
        : error;
    }
  };
  const { field, how, doubt } = fit(file);
  if (doubt) plan.note(`${binding!.name}: ${doubt}`, place);
  const most = input.levels ? plan.whole(input.levels, place) : Infinity;
  const isVolume = binding !== undefined && isTexture(binding) && binding.view === '3d';
  const fromFile = file.levels?.slice(0, Math.max(0, most - 1)).map((level) => fit(level).field);
  const levels = [field, ...(fromFile ?? (input.levels ? generateLevels(field, most, isVolume) : []))];
  levels.forEach((level, index) => plan.tables.set(levelName(name, index), level));

  const { width, height, channels } = sidesOf(field, binding);
  const facts = { width, height, channels, length: elementCount(field.shape) };
  for (const [fact, value] of Object.entries(facts)) supply(plan, `${name}_${fact}`, value);
  if (input.role === 'start' && !line) return void plan.startsAs.set(name, how);

  const standIn = describeStandIn(file);
  const isFile = own(plan.task.inputs, name) !== undefined && !standIn;
  const source = isFile
    ? how
    : standIn
      ? `no file was given, so ${standIn} stands in`
      : input.generated!.pattern;
  const chain =
    levels.length > 1
      ? `, with ${levels.length} mip levels ${fromFile ? 'from the file' : 'generated'}`
      : noteOnLevels(plan, input);
  plan.rows.push({
    kind: 'input',
    name: binding?.name ?? name,
    type: binding?.typeName,
    origin: standIn ? 'default' : line ? 'written' : 'inferred',
    text: `${describeType(field)}${describeCount(field, binding)}: ${source}${chain}`,
    directive: line?.words ?? `input ${name}: file`,
    place,
    input: name,
    fields: levels.map((_, index) => `in_${levelName(name, index)}`),
    elements: structLayoutOf(binding),
  });
}

function convert(
  { kind, binding }: Input,
  file: Field,
  picture: VariableFile['picture'],
  firstRules: boolean,
): Fitted {
  if (kind === 'file') {
    const fitted = binding ? fitInput(file, binding, picture) : { field: file, how: 'unused' };
    const needed = binding?.kind === 'storage' && elementsOf(binding.whole).count ? binding.whole.size : 0;
    if (byteLength(fitted.field) < needed)
      throw new InputError(
        `it has ${byteLength(fitted.field)} bytes, and ${binding!.typeName} takes ${needed}`,
      );
    return fitted;
  }
  const field = INPUT_KINDS[kind].convert?.(file) ?? file;
  // A sampled 2D texture takes these kinds as they are.
  const needsFitting =
    !firstRules &&
    binding &&
    isTexture(binding) &&
    (binding.kind === 'storageTexture' || binding.sampled === 'depth' || isLayered(binding));
  const isPicture = kind !== 'stored' && kind !== 'bytes';
  return needsFitting
    ? fitInput(field, binding, isPicture ? { channels: 4 } : undefined)
    : { field, how: `as ${kind}` };
}

export function describeCount(field: FieldType, binding?: Binding): string {
  if (binding?.kind !== 'storage') return '';
  const { byteOffset, strideBytes, count, element } = elementsOf(binding.whole);
  if (count !== undefined) return '';
  const spare = (byteLength(field) - byteOffset) % strideBytes;
  const elements = countElements(binding.whole, byteLength(field));
  if (spare !== 0) return `, ${elements} elements of ${strideBytes} bytes, the last filled up with zeros`;
  return element.numbers > 1 && elementMembers(binding.whole)
    ? `, ${elements} elements of ${strideBytes} bytes`
    : '';
}

/** Sampling a level that a texture lacks gives its first, with no sign of it. */
function noteOnLevels({ analysis }: Planning, { name, binding, kind }: Input): string {
  if (binding?.kind !== 'texture') return '';
  // A translated load has its level in a variable, and checks it against their number, whatever the user wrote.
  const [always, byLevel] = analysis.shader.translation
    ? ['SampleGrad', 'SampleLevel']
    : ['SampleGrad|NumLevels', 'SampleLevel|Load'];
  const level = String.raw`texture(${always})\s*\(\s*${binding.name}\b|texture(${byLevel})\s*\(\s*${binding.name}\s*,[^;]*`;
  const calls = analysis.shader.syntax.code.match(new RegExp(level, 'g')) ?? [];
  const asksForLevels = calls.some((call) => !/,\s*(0|0?\.0*|[iuf]32\(0\))[iuf]?\s*[,)]/.test(call));
  return asksForLevels ? `. It has no mip levels; "input ${name}: ${kind} levels" generates them` : '';
}

function missingRow({ name, binding, place }: Input): SetupRow {
  const element = binding?.kind === 'storage' ? elementsOf(binding.whole) : undefined;
  const type = element
    ? `${element.element.dtype}[${(element.count ?? 1024) * element.element.numbers}]`
    : `f32[${binding && isTexture(binding) && isLayered(binding) ? '6, ' : ''}256, 256, 4]`;
  return {
    kind: 'input',
    name: binding?.name ?? name,
    type: binding?.typeName,
    origin: 'missing',
    text: `${binding?.name ?? name} is read, and has no data. Give it a file (--in ${name}=FILE), or generate some`,
    directive: `input ${name}: ${type} random`,
    place,
    input: name,
  };
}

/** Any data for a texture counts as a picture. An array or a raw file for a buffer does not. */
function firstPicture(plan: Planning, inputs: Input[]): Picture | undefined {
  for (const { name, kind, binding } of inputs) {
    const field = plan.tables.get(name);
    const file: VariableFile | undefined = own(plan.task.inputs, name);
    const isPicture = kind === 'file' ? file?.picture || (binding && isTexture(binding)) : kind !== 'bytes';
    if (!field || !isPicture) continue;
    const { width, height, layers } = sidesOf(field, binding);
    return { width, height, layers, input: name, isArray: kind === 'stored' && field.shape.length < 2 };
  }
  return undefined;
}

/** Failing a picture, a kernel that goes across and down, or asks for a picture's size, takes an array's rows and columns. */
function firstArray({ analysis, tables }: Planning, inputs: Input[]): Picture | undefined {
  if (!goesDown(analysis.declared) && !analysis.settings.some(followsPicture)) return undefined;
  for (const { name, binding } of inputs) {
    const grid = gridOfArray(tables.get(name), binding);
    if (grid) return { ...grid, layers: 1, input: name, isArray: true };
  }
  return undefined;
}

/** Offers a name to directives and members, unless the user's code or a parameter has it. */
export function supply({ values, analysis }: Planning, name: string, value: number | number[]): void {
  const { settings, shader } = analysis;
  const isOverride = settings.some((each) => each.override && each.name === name);
  const isControl = settings.some((each) => each.source === 'control' && each.param === name);
  if (shader.firstRules || !(isControl || (shader.constants.has(name) && !isOverride))) values[name] = value;
}

/** A side that the user has given to a member which plainly means it, such as `imageWidth` or `resolution`. */
export function sideFromMember(plan: Planning, side: 'width' | 'height'): number | undefined {
  for (const setting of plan.analysis.settings) {
    if (setting.source !== 'control' || !isPictureSize(setting.inPlaceOf)) continue;
    const { fact } = setting.inPlaceOf;
    const values = [plan.paramValue(setting.param)].flat();
    if (fact === side || fact === 'both') return values.at(side === 'width' ? 0 : -1);
  }
  return undefined;
}

/** The size that inferred outputs take: the sides that the user set, or else the first picture's, a member's or the controls'. */
export function sizeOf(plan: Planning): Picture | undefined {
  const { picture, analysis } = plan;
  const usable = (value: unknown) =>
    Number.isInteger(value) && Number(value) > 0 ? Number(value) : undefined;
  const [width, height] = (['width', 'height'] as const).map((side) => {
    const set = usable(plan.paramValue(side));
    return analysis.givenSides.includes(side)
      ? set
      : (picture?.[side] ?? usable(sideFromMember(plan, side)) ?? set);
  });
  if (width === undefined || height === undefined) return undefined;
  const isPictures = width === picture?.width && height === picture.height;
  return { width, height, layers: picture?.layers ?? 1, input: isPictures ? picture.input : undefined };
}

function supplySize(plan: Planning): void {
  const size = plan.analysis.isFork ? undefined : sizeOf(plan);
  if (!size) return;
  const { width, height } = size;
  const names = { width, height, size: [width, height], resolution: [width, height] };
  for (const [name, value] of Object.entries(names)) supply(plan, name, value);
}
