import type { StructMemberElem, TypeRefElem } from 'wesl/core';
import { limits } from '../../core/limits';
import { LARGEST_F32, options, parseParam, type ParamSpec } from '../../core/params';
import { errorAt, placeIn, type Place } from '../../core/problems';
import { parseWgsl } from '../../core/syntaxTree';

/** A uniform member or an `override`, which becomes a control unless something else supplies it. */
export interface Member {
  name: string;
  type: string;
  /** The text of the `/*!` comment that follows it. */
  annotation?: string;
  place: () => Place;
}

const FORMS =
  '0..4 = 1, toggle = on, box | tent = box or, for a vector, = 1, 0.5, 0; then "help" if you like';

/** Reads text that is half typed as far as it goes. */
export function membersOf(file: string, src: string): Member[] {
  const {
    moduleElem: { decls },
    diagnostics,
  } = parseWgsl(src);
  const structs = new Map(
    decls.flatMap((node) => (node.kind === 'struct' ? [[node.name.ident.originalName, node]] : [])),
  );
  const listed = new Set<unknown>();
  const member = (
    name: string,
    { start, end }: { start: number; end: number },
    type?: TypeRefElem,
  ): Member => ({
    name: name.replace(/_$/, ''),
    type: type ? src.slice(type.start, type.end).replace(/\s/g, '') : 'f32',
    annotation: /^[\s,;]*\/\*!(.*?)\*\//s.exec(src.slice(end))?.[1].trim(),
    place: () => placeIn(file, src, start, end - start),
  });
  const ofStruct = (each: StructMemberElem) => member(each.name.name, each, each.typeRef);
  return decls.flatMap((node) => {
    if (node.kind !== 'override' && (node.kind !== 'gvar' || node.template?.[0].name !== 'uniform'))
      return [];
    const { decl, typeRef } = node.name;
    const struct = structs.get(typeRef?.name.originalName ?? '');
    if (listed.has(struct)) return [];
    if (struct && listed.add(struct)) return struct.members.map(ofStruct);
    const own = member(decl.ident.originalName, node, typeRef);
    // Its struct may be what is half typed, and then the compiler has the better message.
    if (diagnostics.length > 0 && !/^([fiu]32|vec|mat)/.test(own.type)) return [];
    return node.kind === 'override' && node.init && !own.annotation ? [] : [own];
  });
}

/** docs/scratch.md describes the annotations. Without one, a number runs from 0 to 1, or to 16 if it is whole. */
export function controlFor({ name, type, annotation = '', place }: Member): ParamSpec {
  const refuse = (reason: string) => errorAt(place(), `The annotation of ${name} ${reason}`);
  if (annotation.length > limits.directiveCharacters)
    throw refuse(`has over ${limits.directiveCharacters} characters`);
  const [, form = annotation, help = `${name}: ${type}, in the code`] =
    /^([^"]*)"(.*)"$/s.exec(annotation) ?? [];
  const [range, given] = form.split('=').map((part) => part.trim()) as [string, string?];
  const words = name
    .replace(/(?<=[a-z\d])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replaceAll('_', ' ');
  const described = { label: words[0].toUpperCase() + words.slice(1), help };
  const value = given === undefined ? undefined : parseParam(given);

  const [, columns = 1, rows] = /^(?:vec|mat([234])x)([234])/.exec(type) ?? [];
  if (rows) {
    const identity = Array.from({ length: Number(columns) * Number(rows) }, (_, i) =>
      Number(columns === 1 || i % (Number(rows) + 1) === 0),
    );
    const list = value ?? identity;
    if (range || !Array.isArray(list) || list.length !== identity.length)
      throw refuse(`must be "=" and ${identity.length} numbers`);
    return { ...described, kind: 'list', default: list, rows: columns === 1 ? 1 : Number(rows) };
  }
  if (!/^([fiu]32|f16|bool)$/.test(type))
    throw errorAt(place(), `${name} is ${type}; a control is a number, a vector or a matrix`);
  if (range === 'toggle' || type === 'bool') {
    if (!/^(on|off|true|false|0|1)$/.test(given ?? 'off')) throw refuse('must end in "= on" or "= off"');
    return { ...described, kind: 'boolean', default: given === 'on' || Number(value) === 1 };
  }
  if (/^\w+(\s*\|\s*\w+)+$/.test(range)) {
    const choices = range.split('|').map((choice) => parseParam(choice) as string | number);
    if (value !== undefined && !choices.includes(value as string)) throw refuse(`has no choice "${given}"`);
    return {
      ...described,
      kind: 'choice',
      options: options(...choices),
      default: (value as string) ?? choices[0],
    };
  }

  const integer = /^[iu]/.test(type);
  const widest = integer
    ? { min: type === 'u32' ? 0 : -(2 ** 31), max: 2 ** (type === 'u32' ? 32 : 31) - 1 }
    : { min: -LARGEST_F32, max: LARGEST_F32 };
  const ends = range ? range.split('..').map(parseParam) : [0, integer ? 16 : 1];
  const [min, max, start] = [ends[0], ends[1], value ?? (range ? ends[0] : 1)];
  if (ends.length !== 2 || typeof min !== 'number' || typeof max !== 'number' || typeof start !== 'number')
    throw refuse(`should read like ${FORMS}`);
  if (
    integer &&
    ![min, max, start].every((end) => Number.isInteger(end) && end >= widest.min && end <= widest.max)
  )
    throw refuse(`must have whole numbers that a ${type} holds`);
  if (range && !(min <= start && start <= max))
    throw refuse(`has the default ${start}, which is not from ${min} to ${max}`);
  const slider = { min: Math.min(min, 2 * start), max: Math.max(max, start) };
  return {
    ...described,
    kind: 'number',
    integer,
    default: start,
    ...(range ? { min, max } : { ...widest, slider }),
  };
}
