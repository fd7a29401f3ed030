import { byteLength, checkSize, describeType, dtypes, elementCount, type FieldType } from '../../core/field';
import { levelName, levelShapes } from '../../core/mipLevels';
import { errorAt } from '../../core/problems';
import { allSteps } from '../../engine/program/directives';
import { holdsVolume } from '../../engine/program/fieldNames';
import { isLayered, texelLayoutOf } from '../../engine/program/textureFormats';
import { isTexture, type Binding, type TextureBinding } from '../../engine/program/variables';
import { goesDown, type Output } from './declarations';
import { countElements, elementsOf } from './elements';
import { describeCount, sideFromMember, sidesOf, sizeOf, structLayoutOf, supply } from './planInputs';
import type { Picture, Planning } from './planning';
import { inferredLine } from './shader';

/** A type that was inferred, and in words what from. With no `reason`, it is only a guess to offer. */
interface Guess {
  type: FieldType;
  reason?: string;
}

export function planOutputs(plan: Planning): void {
  const { declared } = plan.analysis;
  const outputs = [...declared.outputs.values()];
  // One with no file takes the type of another that it is swapped with, so those come last.
  const waits = (output: Output) =>
    !output.array && !startOf(plan, output) && output.binding?.kind === 'texture';
  for (const output of [...outputs.filter((each) => !waits(each)), ...outputs.filter(waits)])
    addOutput(plan, output);

  for (const step of allSteps(declared.steps)) {
    if (step.kind !== 'buffer') continue;
    const { name, place } = step;
    const input = declared.inputs.get(name)?.role === 'start' ? name : undefined;
    const isGiven = input !== undefined && plan.tables.has(name);
    if (isGiven) plan.inferred.push(inferredLine(`start ${name} from in_${name}`, place));
    const directive = plan.analysis.shader.lines.find((line) => line.place === place)?.words;
    const text = isGiven ? 'a scratch buffer that starts as a copy of its file' : 'a scratch buffer';
    plan.rows.push({
      kind: 'buffer',
      name,
      origin: isGiven ? 'inferred' : 'written',
      text,
      directive,
      place,
      input,
      fields: [name],
    });
  }
}

function startOf({ tables }: Planning, { start }: Output): FieldType | undefined {
  return start === undefined ? undefined : tables.get(start);
}

function addOutput(plan: Planning, output: Output): void {
  const { declared } = plan.analysis;
  const { name, array, binding, place, line } = output;
  const start = startOf(plan, output);
  const { type, reason }: Guess = array
    ? {
        type: { dtype: array.dtype, shape: array.shape.map((side) => plan.whole(side, place)) },
        reason: 'as declared',
      }
    : start
      ? { type: { dtype: start.dtype, shape: start.shape }, reason: 'like its input' }
      : guessType(plan, output, binding!);
  const directive = line?.words ?? `output ${name}: ${type.dtype}[${type.shape.join(', ')}]`;
  const about = {
    kind: 'output',
    name: binding?.name ?? name,
    type: binding?.typeName,
    directive,
    place,
    input: output.start,
  } as const;
  if (!reason) {
    const text = `No input says how large ${about.name} is. Give it a file to start from (--in ${output.start}=FILE), or a size`;
    return void plan.rows.push({ ...about, origin: 'missing', text });
  }
  checkSize(`Output ${name}`, type);
  if (start && byteLength(start) > byteLength(type))
    throw errorAt(
      place,
      `${name} is ${describeType(type)}, too small for the ${describeType(start)} that it is to start as`,
    );

  let most = array?.levels ? plan.whole(array.levels, place) : 1;
  while (!array && start && plan.tables.has(levelName(output.start!, most))) most++;
  const shapes = levelShapes(
    type.shape,
    most,
    most > 1 && holdsVolume(name, declared.steps, [...declared.entries.values()]),
  );
  shapes.forEach((shape, level) =>
    plan.outputs.set(levelName(name, level), { dtype: type.dtype, shape, unreferenced: true }),
  );
  if (start) plan.inferred.push(inferredLine(`start out_${name} from in_${output.start}`, place));

  const { width, height, channels } = sidesOf(type, binding);
  for (const [fact, value] of Object.entries({ width, height, channels, length: elementCount(type.shape) }))
    if (!Object.hasOwn(plan.values, `${name}_${fact}`)) supply(plan, `${name}_${fact}`, value);
  const how = plan.startsAs.get(output.start ?? '');
  const origin = how ? `its file (${how})` : `the input ${output.start}`;
  const filler = start && byteLength(start) < byteLength(type) ? ', and then zeros' : '';
  plan.rows.push({
    ...about,
    origin: array && !start ? 'written' : 'inferred',
    text: `${describeType(type)}${describeCount(type, binding)}, ${reason}${start ? `; it starts as a copy of ${origin}${filler}` : ''}`,
    fields: shapes.map((_, level) => `out_${levelName(name, level)}`),
    elements: structLayoutOf(binding),
  });
}

function describeSize({ input }: Picture): string {
  return input === undefined ? 'sized by width and height' : `the size of the picture ${input}`;
}

function guessType(plan: Planning, output: Output, binding: Binding): Guess {
  const partner = swapPartner(plan, output);
  if (partner) return { type: partner.type, reason: `as ${partner.name}, with which it is swapped` };
  if (isTexture(binding)) return guessTexture(plan, binding);
  if (binding.kind !== 'storage' && binding.kind !== 'uniform')
    return { type: { dtype: 'u32', shape: [1024] } };
  const { count, byteOffset, strideBytes, element } = elementsOf(binding.whole);
  const { dtype, numbers } = element;
  const typeFor = (sides: number[]): FieldType => {
    const isFlat = byteOffset > 0 || !Number.isInteger(numbers);
    if (isFlat)
      return {
        dtype,
        shape: [Math.ceil((byteOffset + elementCount(sides) * strideBytes) / dtypes[dtype].bytes)],
      };
    return { dtype, shape: numbers > 1 ? [...sides, numbers] : sides };
  };
  if (count !== undefined)
    return {
      type: count === 1 ? { dtype, shape: [Math.ceil(numbers)] } : typeFor([count]),
      reason: 'the size of its type',
    };

  const { declared, givenSides } = plan.analysis;
  const { entries } = declared;
  const size = sizeOf(plan);
  const first = firstInput(plan);
  const hasRows = goesDown(declared) && (plan.picture ?? sideFromMember(plan, 'width'));
  if (size && ((plan.picture && !plan.picture.isArray) || hasRows || !first || givenSides.length > 0)) {
    const layers =
      size.layers > 1 && [...entries.values()].some(({ axes }) => axes.has('z')) ? [size.layers] : [];
    return { type: typeFor([...layers, size.height, size.width]), reason: describeSize(size) };
  }
  return { type: typeFor([first?.length ?? 1024]), reason: first?.reason };
}

/** How many elements the first input has, and those words. */
function firstInput({ analysis, tables }: Planning): { length: number; reason: string } | undefined {
  const first = [...analysis.declared.inputs.values()].find(
    ({ name, role }) => role !== 'uniform' && tables.has(name),
  );
  if (!first) return undefined;
  const field = tables.get(first.name)!;
  const length =
    first.binding?.kind === 'storage'
      ? countElements(first.binding.whole, byteLength(field))
      : elementCount(field.shape);
  return { length, reason: `the length of the input ${first.name}` };
}

function guessTexture(plan: Planning, binding: TextureBinding): Guess {
  const { dtype, channels } =
    binding.kind === 'storageTexture'
      ? texelLayoutOf(binding.format)
      : ({ dtype: binding.sampled === 'depth' ? 'f32' : binding.sampled, channels: 4 } as const);
  const { declared, givenSides } = plan.analysis;
  // A kernel that goes along a list, and has no picture, writes one row.
  const isRow =
    !plan.picture &&
    givenSides.length === 0 &&
    [...declared.entries.values()].every(({ axes }) => axes.has('x') && axes.size === 1);
  const list = isRow ? firstInput(plan) : undefined;
  const size = sizeOf(plan);
  const {
    width = 256,
    height = 256,
    layers = 1,
  } = list ? { width: list.length, height: 1, layers: 1 } : (size ?? {});
  const last = channels > 1 ? [channels] : [];
  const shape = isLayered(binding)
    ? [layers, height, width, channels]
    : binding.view === '1d'
      ? [width, ...last]
      : [height, width, ...last];
  const knowsDepth = binding.view !== '3d' || layers > 1;
  return knowsDepth
    ? { type: { dtype, shape }, reason: list?.reason ?? (size && describeSize(size)) }
    : { type: { dtype, shape: [64, 64, 64, channels] } };
}

/** Another output that this one is swapped with, if that has a type already or a file to give it one. */
function swapPartner(
  plan: Planning,
  { name, binding }: Output,
): { name: string; type: FieldType } | undefined {
  const { outputs, steps } = plan.analysis.declared;
  const means = (word: string, output: Pick<Output, 'name' | 'binding'>) =>
    [output.name, `out_${output.name}`, output.binding?.name].includes(word);
  for (const step of allSteps(steps)) {
    if (step.kind !== 'swap' || ![step.from, step.to].some((word) => means(word, { name, binding })))
      continue;
    const other = [...outputs.values()].find(
      (each) => each.name !== name && (means(step.from, each) || means(step.to, each)),
    );
    const known = other && (plan.outputs.get(other.name) ?? startOf(plan, other));
    const type =
      known ??
      (other?.array && {
        dtype: other.array.dtype,
        shape: other.array.shape.map((side) => plan.whole(side, other.place)),
      });
    if (type) return { name: other!.name, type: { dtype: type.dtype, shape: type.shape } };
  }
  return undefined;
}
