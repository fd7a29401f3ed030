import { describe, expect, it } from 'vitest';
import { Analysis } from './analysis';
import { completeAt } from './completion';
import { hoverAt } from './hover';
import { applyEdits, fieldRenameAt, renameAt, withFieldRenamed } from './rename';

const [MAIN, LIB] = ['a/main.wgsl', 'lib/shapes.wgsl'];
const library =
  'struct Box { low: vec3f, high: vec3f }\n// How far it reaches.\nfn span(box: Box) -> vec3f { return box.high - box.low; }';

/** A program with `body` in its entry point, and the cursor at §. */
function opened(body: string, top = '') {
  const text = `${top}
//! pass main: ceil(width / SIDE)
import package::lib::shapes::{Box, span};
const SIDE = 4 * 2;
fn other() { let hidden = 1; }
@compute @workgroup_size(SIDE) fn main(@builtin(global_invocation_id) id: vec3u) {
  var box: Box;
  ${body}
  let later = span(box);
}`;
  const files = { [MAIN]: text.replace('§', ''), [LIB]: library };
  return { files, offset: text.indexOf('§'), analysis: new Analysis(files) };
}

function offered(body: string, top?: string) {
  const { files, offset } = opened(body, top);
  const workspace = { files, program: [MAIN, LIB], values: ['width'], fields: ['out_result'], folders: [] };
  return completeAt(workspace, MAIN, offset).map(({ label }) => label);
}

describe('completion', () => {
  it('offers what is in scope, the nearest first, and then the built-ins', () => {
    const labels = offered('for (var k = 0; k < 2; k++) {\n let x = §\n }');
    expect(labels.slice(0, 3)).toEqual(['k', 'box', 'id']);
    expect(labels).toEqual(expect.arrayContaining(['SIDE', 'span', 'textureLoad', 'vec3f']));
    expect(labels.filter((label) => ['later', 'hidden'].includes(label))).toEqual([]);
  });

  it.each([
    'box.§',
    'let x = box.lo§',
    'let x = max(1, box.§)',
    'let x = abs(box.§',
    'if box.§',
    'for (var i = box.§',
    'for (var i = box.§)',
    'for (var i = 0; i < box.§',
    'for (var i = 0; i < box.§)',
    'for (var i = 0; i < i32(box.§)) {}',
    'for (var i = 0; i < box.§) {\n}',
    'for (var i = 0; i < box.§; i++) {',
    'for (var i = 0; i < box.§; i++)',
    'for (var i = 0; i < 4; i += box.§',
    'for (var b = box; true; b.§)',
  ])('offers the members after %s', (body) => {
    expect(offered(body)).toEqual(['low', 'high']);
  });

  it.each([
    ['let x = span(box).§', '', 'xyz'],
    ['', 'import package::§', 'lib'],
    ['', 'import package::lib::§', 'shapes'],
    ['', 'import package::lib::shapes::{Box, §', 'span'],
    ['', '//! §', 'buffer'],
    ['', '//! pass §', 'main'],
    ['', '//! pass main: ceil(§', 'SIDE'],
    ['', '//! clear §', 'out_result'],
    ['', 'struct Params { §', 'width'],
    ['', 'fn f(@builtin(§', 'workgroup_id'],
  ])('after "%s%s" offers %s', (body, top, label) => {
    expect(offered(body, top)).toContain(label);
  });
});

it.each([
  ['let si§ze = span(box).xy * 2;', 'let size: vec2<f32>'],
  ['let a = id.x > 0 && id.y % 4 == 0; _ = §a;', 'let a: bool'],
  ['_ = SI§DE;', '= 8'],
  ['_ = sp§an(box);', 'fn span(box: Box) -> vec3f How far it reaches.'],
  ['_ = box.l§ow;', 'low: vec3f'],
  ['_ = len§gth(box.low);', 'length(v) -> f32 The Euclidean length.'],
  ['_ = box.l§ow; let broken = ', 'low: vec3f'],
])('hovers over %s', (body, expected) => {
  const { analysis, offset } = opened(body);
  const { code, help } = hoverAt(analysis, MAIN, offset)!;
  expect(`${code} ${help}`).toContain(expected);
});

it('finds a definition in another file', () => {
  const { analysis, offset } = opened('_ = box.hi§gh;');
  expect(analysis.definitionOf(analysis.nameAt(MAIN, offset)!.named)).toMatchObject({
    file: LIB,
    start: library.indexOf('high'),
  });
});

describe('rename', () => {
  function renamed(body: string, name: string) {
    const { analysis, files, offset } = opened(body);
    const edits = renameAt(analysis, [MAIN, LIB], { file: MAIN, start: offset }, name);
    return [MAIN, LIB].map((file) => applyEdits(files, file, edits)).join('\n');
  }

  it.each([
    ['_ = sp§an(box);', 'span', 4],
    ['_ = SI§DE;', 'SIDE', 4],
    ['_ = box.l§ow;', 'low', 3],
    ['var b: Bo§x;', 'Box', 5],
  ])('reaches imports, directives and other files from %s', (body, old, count) => {
    const text = renamed(body, 'fresh');
    expect([text.match(/fresh/g)!.length, text.includes(old)]).toEqual([count, false]);
  });

  it.each([
    ['in_photo', 'photo'],
    ['src', 'src'],
  ])('carries a variable that becomes %s into its directive, and the names made from it', (name, field) => {
    const program = (variable: string, input: string) => `//! input ${input}: depth // the depth
//! output result: f32[${input}_height, ${input}_width]
//! copy ${variable} to out_result
//! pass depth: ${input}_width
struct Params { ${input}_width: u32, depth: f32, depth_bias: f32 }
@group(0) @binding(0) var<uniform> params: Params;
@group(0) @binding(1) var<storage> ${variable}: array<f32>;
@compute @workgroup_size(1) fn depth() { _ = ${variable}[params.${input}_width] + params.depth; }`;
    const files = { [MAIN]: program('in_depth', 'depth') };
    const analysis = new Analysis(files);
    const at = { file: MAIN, start: files[MAIN].lastIndexOf('in_depth') };
    const edits = renameAt(analysis, [MAIN], at, name);
    const all = withFieldRenamed(analysis, [MAIN], edits, fieldRenameAt(analysis, at, name)!);
    expect(applyEdits(files, MAIN, all)).toBe(program(name, field));
  });

  it('leaves another variable of the same name alone', () => {
    expect(renamed('_ = b§ox;', 'bounds')).toContain('fn span(box: Box)');
  });

  it.each([
    ['id', 'already in use'],
    ['2x', 'cannot be a name'],
    ['loop', 'cannot be a name'],
  ])('refuses %s', (name, reason) => {
    expect(() => renamed('_ = b§ox.low + vec3f(id);', name)).toThrow(reason);
  });
});

it('leaves the value out of a hover if its constants would take too long', () => {
  const chain = Array.from({ length: 60 }, (_, i) => `const C${i + 1} = (C${i} + C${i}) / 2;`).join('\n');
  const { analysis, offset } = opened('let x = C§60;');
  const long = new Analysis({
    ...analysis.files,
    [MAIN]: `${analysis.files[MAIN]}\nconst C0 = 1i;\n${chain}`,
  });
  expect(hoverAt(long, MAIN, offset)?.code).toBe('const C60: i32');
});
