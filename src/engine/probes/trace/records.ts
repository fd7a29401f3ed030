import type { Type } from 'wesl/core';
import { RECORDS } from '../../device';
import { BOUNDED_HELPER } from '../../program/loopBudget';
import { asWord, forEachScalar } from '../shapes';
import { wordCount } from './values';

// The records of a trace, in words: a header; the chosen lane's slice; a slice for each lane of its workgroup; and
// copies of workgroup memory. What does not fit a slice goes to its last word, and other groups write to word 0.

/** The header has the dispatch's size in groups, the size of a group, and the length of each workgroup array. */
export const GROUPS_AT = 1;
export const GROUP_SIZE_AT = 4;
export const LENGTHS_AT = 7;

/** How many words each part of the records has. `lanes` is shared out among them all. */
export interface Room {
  chosen: number;
  lanes: number;
  copies: number;
}

/** A variable in workgroup memory. An array has its length, in WGSL, since an `override` may decide it. */
export interface GroupVariable {
  name: string;
  type: Type;
  length?: string;
}

export const SETTINGS = [
  'texelscope_dispatch: u32',
  'texelscope_chosenDispatch: u32',
  'texelscope_chosenId: vec3u',
  'texelscope_room: vec3u',
];

export const COPY_MEMORY = `${BOUNDED_HELPER}copyMemory`;

/** WGSL that appends a value to the lane's slice. */
export function putValue(type: Type, value: string): string {
  return forEachScalar(type, value, (scalar, kind) => `texelscope_put(${asWord(scalar, kind)});`);
}

/** An array is shared out among the lanes, and anything else is left to the first. */
function copyVariable({ name, type, length = '1u' }: GroupVariable): string {
  const [part, value] = type.kind === 'array' ? [type.elem, `${name}[texelscope_i]`] : [type, name];
  return `
    for (var texelscope_i = texelscope_lane; texelscope_i < ${length}; texelscope_i += texelscope_lanes) {
      texelscope_next = texelscope_nextCopy + texelscope_i * ${wordCount(part)}u;
      if texelscope_last > texelscope_next { ${putValue(part, value)} }
    }
    texelscope_nextCopy += ${length} * ${wordCount(part)}u;`;
}

/** The WGSL that writes the records. Appending has no branch, because drivers are slow to build many of those. */
export function recorders(memory: GroupVariable[], groupSize: string): string {
  const header = LENGTHS_AT + memory.length;
  const facts = [
    ...['groups', 'size'].flatMap((vector) => ['x', 'y', 'z'].map((axis) => `texelscope_${vector}.${axis}`)),
    ...memory.map(({ length = '1u' }) => length),
  ];
  return `
var<private> texelscope_next: u32;
var<private> texelscope_last: u32;
var<private> texelscope_nextCopy: u32;
var<private> texelscope_lane: u32;
var<private> texelscope_lanes: u32;

fn texelscope_put(word: u32) {
  ${RECORDS}[texelscope_next] = word;
  texelscope_next += u32(texelscope_next != texelscope_last);
}

// A program may have given the name \`all\` to something of its own.
fn texelscope_same(a: vec3u, b: vec3u) -> bool {
  return a.x == b.x && a.y == b.y && a.z == b.z;
}

fn texelscope_begin(texelscope_id: vec3u, texelscope_groups: vec3u, texelscope_index: u32) {
  let texelscope_size = ${groupSize};
  let texelscope_isChosen = texelscope.texelscope_dispatch == texelscope.texelscope_chosenDispatch &&
    texelscope_same(texelscope_id / texelscope_size, texelscope.texelscope_chosenId / texelscope_size);
  if texelscope_isChosen {
    texelscope_lane = texelscope_index;
    texelscope_lanes = texelscope_size.x * texelscope_size.y * texelscope_size.z;
    texelscope_findSlice(texelscope_same(texelscope_id, texelscope.texelscope_chosenId));
    if texelscope_index == 0u { ${facts.map((fact, index) => `${RECORDS}[${GROUPS_AT + index}] = ${fact};`).join(' ')} }
  }
}

fn texelscope_findSlice(isChosen: bool) {
  let room = texelscope.texelscope_room;
  var words = room.x;
  texelscope_next = ${header}u;
  if !isChosen {
    words = room.y / texelscope_lanes;
    texelscope_next += room.x + texelscope_lane * words;
  }
  texelscope_last = texelscope_next + words - 1u;
  texelscope_nextCopy = ${header}u + room.x + room.y;
}

// Follows a barrier, and holds every lane back until the copy is whole.
fn ${COPY_MEMORY}() -> u32 {
  if texelscope_lanes != 0u && texelscope_nextCopy < texelscope.texelscope_words {
    let texelscope_own = vec2u(texelscope_next, texelscope_last);
    texelscope_last = texelscope.texelscope_words - 1u;
    ${memory.map(copyVariable).join('')}
    texelscope_next = texelscope_own.x;
    texelscope_last = texelscope_own.y;
  }
  workgroupBarrier();
  return 0u;
}`;
}
