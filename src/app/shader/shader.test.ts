import { describe, expect, it } from 'vitest';
import type { Side } from '../../core/document';
import { asIncludes, candidatesIn, gatherShader } from './findShader';
import { mergeSave, replacesPageEdits } from './mergeSave';
import { endingOf, entryPointsIn } from './recognise';
import { directiveOf, partsOf, withLine } from './setupText';

const WGSL = '@compute @workgroup_size(1) fn main() {}';
const HLSL = '[numthreads(8, 8, 1)]\nvoid CSMain(uint3 id : SV_DispatchThreadID) {}';

it.each([
  [WGSL, 'wgsl'],
  [`// ported from @compute\n${HLSL}`, 'hlsl'],
  [`[shader("compute")]\n${HLSL}`, 'slang'],
  ['#version 450\nlayout (local_size_x = 16) in;\nvoid main() {}', 'comp'],
  ['void mainImage(out vec4 colour, in vec2 at) {}', 'glsl'],
  ['fn helper() {}', undefined],
  ['https://example.com/#/motion', undefined],
])('takes %j for %s', (text, ending) => {
  expect(endingOf(text)).toBe(ending);
});

it('lists entry points, but none in a comment', () => {
  expect(entryPointsIn(`${WGSL}\n// @compute fn old() {}\n${HLSL}`)).toEqual(['main', 'CSMain']);
});

describe('a dropped folder', () => {
  const texts = {
    'engine/post/blur.hlsl': `#include "../lib/common.h"\n// #include "secret.h"\n${HLSL}`,
    'engine/lib/common.h': '#include "maths.h"',
    'engine/lib/maths.h': '',
    'engine/other/maths.h': 'a namesake',
    'engine/post/secret.h': '',
    'engine/post/glow.wesl': `import package::lib::colour::tint;\n${WGSL}`,
    'engine/lib/colour.wesl': 'fn tint() {}',
  };

  it('offers the files that have an entry point', () => {
    expect(candidatesIn(texts)).toEqual(['engine/post/blur.hlsl', 'engine/post/glow.wesl']);
  });

  it.each([
    ['engine/post/blur.hlsl', ['blur.hlsl', '../lib/common.h', '../lib/maths.h']],
    ['engine/post/glow.wesl', ['post/glow.wesl', 'lib/colour.wesl']],
  ])('gives %s what it includes, and nothing else', (path, paths) => {
    const found = gatherShader(texts, path);
    expect([found.main, Object.keys(found.texts)]).toEqual([paths[0], paths]);
  });

  it('fills the gap of a shader that is open already', () => {
    const present = { 'glow.wesl': texts['engine/post/glow.wesl'] };
    expect(Object.keys(asIncludes(texts, present, 'glow.wesl'))).toEqual(['lib/colour.wesl']);
  });
});

it.each([
  'input src: file',
  'input src: colour levels',
  'input x: u32[4, ceil(n / 2)] random 7 levels 3',
  'output sums: f32[height, width, 4]',
  'pass main: ceil(width / 8), 2',
  'sampler edge: linear repeat',
])('a form keeps all of "%s"', (directive) => {
  expect(directiveOf(partsOf(directive))).toBe(directive);
});

it('changes one line of the set-up where it stands, and keeps the comments', () => {
  const setup = '# mine\nfor i < 4\npass  main: 1 // first\nend\n';
  expect(withLine(setup, 'pass main: 1', 'pass main: 2')).toBe('# mine\nfor i < 4\npass main: 2\nend');
  expect(withLine('keep a', 'pass main: 1', 'pass main: 2')).toBe('keep a\npass main: 2');
  expect(withLine('keep a\npass main: 1', 'pass main: 1')).toBe('keep a');
});

it('lays a save over the page, and keeps what the user did there', () => {
  const side = (edits: Side['edits'], params = {}, setup?: string): Side => ({
    edits,
    params,
    inputs: {},
    shader: { main: 'a', setup },
  });
  const [before, after] = [side({ a: '1', b: '1' }, { gain: 1 }), side({ a: '2', b: '1' }, { gain: 1 })];
  const present = side({ a: '1', b: 'typed' }, { gain: 5 }, 'pass main: 2');
  expect(mergeSave(present, before, after)).toEqual(
    side({ a: '2', b: 'typed' }, { gain: 5 }, 'pass main: 2'),
  );
  expect(replacesPageEdits(present, before, after)).toBe(false);
  expect(replacesPageEdits(side({ a: 'typed' }), before, after)).toBe(true);
});
