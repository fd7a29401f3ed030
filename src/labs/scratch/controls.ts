import { typeToString, type Type } from 'wesl/core';
import { limits } from '../../core/limits';
import { options, parseParam, type ParamSpec } from '../../core/params';
import { errorAt } from '../../core/problems';
import { NUMBER_RANGES } from '../../engine/program/numberTypes';
import type { Settable } from './members';

/** A longer list is set in a link, on the command line or from a file, and has no control on the page. */
const MOST_SHOWN_NUMBERS = 64;

const FORMS =
  '0..4 = 1, toggle = on, box | tent = box or, for a vector, = 1, 0.5, 0; then "help" if you like';

/** Ones, but for a matrix, which starts as the identity. */
function startOf(type: Type): number[] {
  if (type.kind === 'struct') return type.members.flatMap((member) => startOf(member.type));
  if (type.kind === 'array') return Array.from({ length: type.count ?? 1 }, () => startOf(type.elem)).flat();
  if (type.kind === 'matrix')
    return Array.from({ length: type.cols * type.rows }, (_, i) => Number(i % (type.rows + 1) === 0));
  return Array.from({ length: type.kind === 'vector' ? type.size : 1 }, () => 1);
}

function rowsOf(type: Type): number {
  if (type.kind === 'array') return type.elem.kind === 'vector' ? type.elem.size : rowsOf(type.elem);
  return type.kind === 'matrix' ? type.rows : 1;
}

/** docs/scratch.md describes the annotations. Without one, a number runs from 0 to 1, or to 16 if it is whole. */
export function controlFor(settable: Settable, name: string): ParamSpec {
  const { numbers, annotation = '', place } = settable;
  const [type] = numbers;
  const refuse = (reason: string) => errorAt(place(), `The annotation of ${name} ${reason}`);
  if (annotation.length > limits.directiveCharacters)
    throw refuse(`has over ${limits.directiveCharacters} characters`);
  const [, form = annotation, help = `${settable.path}: ${typeToString(settable.type)}, in the code`] =
    /^([^"]*)"(.*)"$/s.exec(annotation) ?? [];
  const [range, given] = form.split('=').map((part) => part.trim()) as [string, string?];
  const words = name
    .replace(/(?<=[a-z\d])[A-Z]/g, (letter) => ` ${letter.toLowerCase()}`)
    .replaceAll('_', ' ')
    .trim();
  const described = { label: words.charAt(0).toUpperCase() + words.slice(1), help };
  const value = given === undefined ? undefined : parseParam(given);

  if (numbers.length > 1) {
    const list = value ?? startOf(settable.type);
    if (range || !Array.isArray(list) || list.length !== numbers.length)
      throw refuse(`must be "=" and ${numbers.length} numbers`);
    const shown = () => numbers.length <= MOST_SHOWN_NUMBERS;
    return { ...described, kind: 'list', default: list, rows: rowsOf(settable.type), shown };
  }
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

  const { integer, ...widest } = NUMBER_RANGES[type] ?? NUMBER_RANGES.f32!;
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
