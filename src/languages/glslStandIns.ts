import { ownLines, textOf, type Line } from './listing';
import { GLSL_WATCH, WATCH_FUNCTION } from './markWatched';

const MOVES = [
  ['int', 'int', 'by'],
  ['ivec2', 'ivec2', 'by'],
  ['ivec3', 'ivec3', 'by'],
  ['ivec3', 'ivec2', 'ivec3(by, 0)'],
].map(
  ([place, offset, step]) => `${place} texelscopeMoved(${place} at, ${offset} by) { return at + ${step}; }`,
);

/** By function: what declares it, or lets it take an argument that glslang wants to be a constant. */
const STAND_INS = {
  [WATCH_FUNCTION]: GLSL_WATCH,
  texelFetchOffset: `${MOVES.join('\n')}
#define texelFetchOffset(image, at, level, by) texelFetch(image, texelscopeMoved(at, by), level)`,
  subgroupBroadcast: `#extension GL_KHR_shader_subgroup_shuffle : enable
#define subgroupBroadcast subgroupShuffle`,
};

/** Adds, after `#version`, those that the text calls. */
export function withStandIns(glsl: Line[]): Line[] {
  const text = textOf(glsl);
  const needed = Object.entries(STAND_INS).filter(([name]) => new RegExp(`\\b${name}\\s*\\(`).test(text));
  return glsl.toSpliced(1, 0, ...needed.flatMap(([, code]) => ownLines(code)));
}
