import type { DirectiveLine } from '../../core/directiveLines';
import type { Scope } from '../../core/expression';
import { byteLength, elementCount, type FieldType } from '../../core/field';
import { own } from '../../core/records';
import type { SetupRow } from '../../core/shader';
import { beyondDefaults } from '../../engine/program/demands';
import type { PlaceUse } from '../../engine/program/placeUse';
import { workgroupSides, workgroupSize, type EntryPoint } from '../../engine/program/reflect';
import { extentOf } from '../../engine/program/textureFormats';
import { isTexture, isWritable, type Binding } from '../../engine/program/variables';
import { countElements, elementsOf } from './elements';
import { checksBounds, isIndexedByGroup } from './idFlow';
import { sizeOf } from './planInputs';
import type { Picture, Planning } from './planning';
import { inferredLine } from './shader';

/** The invocations that a pass needs along x, y and z, and what they are one each for. */
interface Grid {
  sides: number[];
  each: string;
  /** An output with an element for each workgroup, and how many it has. */
  perGroup?: { name: string; room: number };
}

/** A line that nobody wrote is one that the shader's language implies. */
function describeLine({ inferred, words }: DirectiveLine): Pick<SetupRow, 'origin' | 'text'> {
  return inferred
    ? { origin: 'inferred', text: `"${words}" follows from the code` }
    : { origin: 'written', text: words.replace(/^[^:]*: ?/, '') };
}

/** Lists the passes and samplers, infers a pass if no line runs one, and notes what goes beyond WebGPU's defaults. */
export function planPasses(plan: Planning): void {
  const { shader, declared } = plan.analysis;
  const { syntax, entryPoints, lines } = shader;
  const given: Scope = (name) =>
    plan.keptDefaults.includes(name) ? undefined : (own(plan.values, name) as number | undefined);

  const samplers = new Set(
    [...declared.entries.values()].flatMap(({ bindings }) =>
      bindings.filter(({ kind }) => kind === 'sampler'),
    ),
  );
  for (const { name, typeName, place } of samplers) {
    const line = lines.findLast(({ words }) => words.replace(' :', ':').startsWith(`sampler ${name}:`));
    const usual = `nearest clamp${typeName === 'sampler' ? '' : ' less'}`;
    const directive = line?.words ?? `sampler ${name}: ${usual}`;
    const text = line
      ? describeLine(line).text
      : `left at its default, ${usual}; "sampler ${name}: linear" blends texels`;
    plan.rows.push({
      kind: 'sampler',
      name,
      type: typeName,
      origin: line ? describeLine(line).origin : 'default',
      text,
      directive,
      place,
    });
  }

  const passes = lines.filter(({ keyword }) => keyword === 'pass');
  for (const line of passes)
    plan.rows.push({
      kind: 'pass',
      name: /\w+/.exec(line.words.slice('pass'.length))?.[0] ?? '',
      ...describeLine(line),
      ...(!line.inferred && { text: `workgroups: ${describeLine(line).text}` }),
      directive: line.words,
      place: line.place,
    });
  const sole = declared.entries.get(declared.soleEntry ?? '');
  if (sole) inferPass(plan, sole, workgroupSides(syntax, entryPoints.get(sole.name)!, given));
  else if (passes.length === 0) askForEntry(plan);

  const notes = [...declared.entries.values()].flatMap((entry) =>
    beyondDefaults(entry, workgroupSize(syntax, entryPoints.get(entry.name)!, given), syntax.code).map(
      (problem) => ({ entry, problem }),
    ),
  );
  for (const { entry, problem } of shader.sources.edited ? notes : [])
    plan.note(problem.message, entry.place);
}

function askForEntry({ analysis: { shader }, rows }: Planning): void {
  const names = [...shader.entryPoints.keys()];
  rows.push({
    kind: 'pass',
    name: names[0] ?? '',
    origin: 'missing',
    text:
      names.length === 0
        ? 'The code has no @compute function, and only compute shaders run here'
        : `The code has ${names.length} entry points (${names.join(', ')}) and no pass. Choose one (--entry NAME), or give each that runs its workgroups`,
    directive: names.length === 0 ? undefined : `pass ${names[0]}: 1`,
    entries: names,
    place: shader.place,
  });
}

function inferPass(plan: Planning, entry: EntryPoint & PlaceUse, groupSides: (number | undefined)[]): void {
  const { name, axes, groupAxes, place } = entry;
  const readsGroupId = groupAxes.size > 0;
  // For one that goes by its group, this is only the offer.
  const grid = gridFor(plan, axes.size > 0 ? entry : { ...entry, axes: groupAxes });
  const counts = (grid?.sides ?? [1]).map((side, axis) => Math.ceil(side / (groupSides[axis] ?? 1)));
  const directive = `pass ${name}: ${axes.size === 0 && !readsGroupId ? 1 : counts.join(', ')}`;
  // A line that is added to the set-up should still cover the next picture.
  const { width, height } = plan.values;
  const over = (side: string, axis: number) =>
    (groupSides[axis] ?? 1) === 1 ? side : `ceil(${side} / ${groupSides[axis]})`;
  const coversPicture = plan.picture && grid?.sides.join() === [width, height].join();
  const offer = coversPicture ? `pass ${name}: ${['width', 'height'].map(over).join(', ')}` : directive;
  const ask = (why: string) =>
    void plan.rows.push({
      kind: 'pass',
      name,
      origin: 'missing',
      text: `${why}, so the number of workgroups does not follow from the data. Say how many`,
      directive: offer,
      place,
    });

  if (axes.size === 0 && readsGroupId) return ask(`${name} finds its place by its workgroup's id`);
  if (axes.size > 0 && groupSides.includes(undefined))
    return ask(`The workgroup size of ${name} cannot be worked out here`);
  if (axes.size > 0 && !grid)
    return ask(
      axes.has('y')
        ? `${name} reads its id's y, but no output or picture has rows`
        : `${name} has no output or input to cover`,
    );
  const { perGroup } = grid ?? {};
  if (perGroup && elementCount(counts) > perGroup.room)
    return ask(
      `${perGroup.name} has room for the results of ${perGroup.room} workgroups, but an invocation for each ${grid!.each} would take ${elementCount(counts)}`,
    );
  const overhangs = grid?.sides.some((side, axis) => side % groupSides[axis]! !== 0);
  const text =
    axes.size === 0
      ? '1 workgroup, since it reads no global id'
      : `${counts.join(' × ')} workgroup${counts.join() === '1' ? '' : 's'}, an invocation for each ${grid!.each}${overhangs ? ', and a few past the end' : ''}`;
  plan.inferred.push(inferredLine(directive, place));
  plan.rows.push({ kind: 'pass', name, origin: 'inferred', text, directive, place });
  if (axes.size > 0 && overhangs) noteOverhang(plan, entry, groupSides.slice(0, grid!.sides.length));
}

/** WebGPU lets an index past the end of a buffer reach any of its elements. Most GPUs take the last. */
function noteOverhang(plan: Planning, entry: EntryPoint, groupSides: (number | undefined)[]): void {
  const { syntax, entryPoints, translation } = plan.analysis.shader;
  const written = entry.bindings.find((binding) => binding.kind === 'storage' && binding.writable);
  // Code in the other languages is translated with checks of its own.
  if (!written || translation || checksBounds(syntax, entryPoints.get(entry.name)!)) return;
  plan.note(
    `${entry.name} never compares its id with a size, so the invocations past the end may spoil ${written.name}. Return early from them, or give data whose size is a multiple of ${groupSides.join(' × ')}`,
    entry.place,
  );
}

function gridFor(plan: Planning, entry: EntryPoint & PlaceUse): Grid | undefined {
  const { inputs, outputs } = plan.analysis.declared;
  const usedHere = ({ binding }: { binding?: Binding }) => entry.bindings.some((each) => each === binding);
  const gridOf = (name: string, type: FieldType | undefined, binding: Binding) =>
    type && (gridOver(name, type, binding, entry) ?? gridOverRows(name, type, binding, sizeOf(plan)));
  const output = [...outputs.values()].find((each) => usedHere(each) && isWritable(each.binding!));
  const ofOutput = output && gridOf(output.name, plan.outputs.get(output.name), output.binding!);
  const readers = [...inputs.values()].filter((each) => usedHere(each) && each.role === 'read');
  const input = readers.find(({ name }) => name === plan.picture?.input) ?? readers.at(0);
  const ofInput = input && gridOf(input.name, plan.tables.get(input.name), input.binding!);

  // A histogram's bins or a single sum say nothing of how much there is to count.
  const buffer = output?.binding?.kind === 'storage' ? output.binding : undefined;
  const elements = buffer && elementsOf(buffer.whole);
  const gathers = elements && (elements.element.isAtomic || elements.count === 1);
  const volume = ({ sides }: Grid) => elementCount(sides);
  if (gathers && ofInput && (!ofOutput || volume(ofInput) > volume(ofOutput))) return ofInput;
  // Nor do the partial sums of a reduction.
  const { syntax, entryPoints } = plan.analysis.shader;
  const type = buffer && plan.outputs.get(output!.name);
  if (type && ofInput && isIndexedByGroup(syntax, entryPoints.get(entry.name)!, buffer.name)) {
    const room = countElements(buffer.whole, byteLength(type));
    return { ...ofInput, perGroup: { name: buffer.name, room } };
  }
  return ofOutput ?? (input?.name === plan.picture?.input || !output ? ofInput : undefined);
}

/** A list that has an element for each texel of the picture is that picture's rows, end to end. */
function gridOverRows(name: string, type: FieldType, binding: Binding, size?: Picture): Grid | undefined {
  const fits =
    size &&
    binding.kind === 'storage' &&
    countElements(binding.whole, byteLength(type)) === size.width * size.height;
  return fits ? { sides: [size.width, size.height], each: `element of ${name}` } : undefined;
}

/** Gives nothing for a list under an entry point that goes across and down. */
function gridOver(
  name: string,
  type: FieldType,
  binding: Binding,
  { axes, foldable }: EntryPoint & PlaceUse,
): Grid | undefined {
  const goesDown = axes.has('y') || axes.has('z');
  const texels = (width: number, height: number, layers: number): Grid => ({
    sides: !goesDown ? [width * height * layers] : axes.has('z') ? [width, height, layers] : [width, height],
    each: `texel of ${name}`,
  });
  if (isTexture(binding)) {
    const { width, height, layers } = extentOf(type.shape, binding);
    return texels(width, height, layers);
  }
  if (binding.kind !== 'storage') return undefined;
  const count = countElements(binding.whole, byteLength(type));
  const [first, second, third] = type.shape;
  const isList = type.shape.length < 2 || (count === first && first > 1);
  // One that reads the number of workgroups takes y for the row of a long list that was folded.
  if (!goesDown || (isList && foldable)) return { sides: [count], each: `element of ${name}` };
  if (isList) return undefined;
  const hasLayers =
    type.shape.length > 3 || (type.shape.length === 3 && axes.has('z') && count === first * second * third);
  return hasLayers ? texels(third, second, first) : texels(second, first, 1);
}
