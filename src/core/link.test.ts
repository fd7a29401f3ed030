import { deflateSync } from 'fflate';
import { expect, it } from 'vitest';
import { toBase64 } from './bytes';
import { emptyDocument, type Document } from './document';
import { decodeLink, encodeLink } from './link';
import { pinEdits, selectSources } from './sources';

const whole: Document = {
  lab: 'motion',
  preset: 'halo',
  a: {
    params: { jitterX: -0.25, reversedZ: true, matrix: [1e21, -0, 1e-9], mode: '64KB_R_X' },
    sample: 'road',
    variant: 'literal',
    inputs: {
      depth: { kind: 'file', name: 'a&b #1.exr', hash: 'a'.repeat(64), settings: { channels: ['Z'] } },
    },
    edits: { 'motion/literal.wgsl': '// größer 😀 </script>\n' },
  },
  b: { params: { maxRadius: 1 }, variant: 'tuned' },
  view: { selected: { x: 3, y: 4 }, camera: { x: 0.25, y: 0.5, zoom: 8 }, ranges: { depth: [0, 1] } },
};

it('carries a whole document, with its parameters readable', () => {
  const link = { document: whole, files: [Uint8Array.of(0, 255, 7)] };
  expect(encodeLink(link)).toContain('#/motion?v=1&jitterX=-0.25&reversedZ=true&');
  expect(decodeLink(`https://example.com/app/${encodeLink(link)}`)).toEqual(link);
});

it('reads a link that was typed by hand', () => {
  const { document } = decodeLink(' #/Detile?swizzleMode=27&m=1,%202e+3,0x10&flag=TRUE\n');
  expect(document).toEqual({
    ...emptyDocument('detile'),
    a: { params: { swizzleMode: 27, m: [1, 2000, 16], flag: true }, inputs: {}, edits: {} },
  });
});

it('refuses a later version by its number', () => {
  expect(() => decodeLink('#/motion?v=2')).toThrow(/version 2, from a later Texelscope/);
});

it('names the part of a link that was cut short', () => {
  const link = encodeLink({ document: { ...emptyDocument('motion'), view: whole.view }, files: [] });
  for (let length = link.indexOf('z.view=') + 7; length < link.length - 2; length++) {
    expect(() => decodeLink(link.slice(0, length))).toThrow(/z\.view is damaged or cut short/);
  }
});

it('stops inflating at the limit', () => {
  expect(() => decodeLink(`#/motion?z.code=${toBase64(deflateSync(new Uint8Array(2 ** 25)))}`)).toThrow(
    /past the limit/,
  );
});

it('pins every module that an edited program imports, and nothing for an unedited one', () => {
  const builtIn = {
    'a/main.wgsl': 'import package::a::one::f;',
    'a/one.wgsl': 'import package::lib::{two::g};',
    'lib/two.wgsl': '',
    'lib/three.wgsl': '',
  };
  expect(pinEdits(builtIn, { edits: {} }, 'a/main.wgsl')).toEqual({ edits: {} });
  expect(pinEdits(builtIn, { edits: { 'lib/two.wgsl': '//' } }, 'a/main.wgsl')).toEqual({
    edits: {
      'a/main.wgsl': builtIn['a/main.wgsl'],
      'a/one.wgsl': builtIn['a/one.wgsl'],
      'lib/two.wgsl': '//',
    },
    imported: ['a/main.wgsl', 'a/one.wgsl'],
  });
});

it("gives other programs today's modules in place of a link's copies, but keeps the user's edits to them", () => {
  const imports = 'import package::a::one::f; import package::a::two::g;';
  const sent = { 'a/main.wgsl': imports, 'a/other.wgsl': imports, 'a/one.wgsl': 'old', 'a/two.wgsl': 'old' };
  const side = pinEdits(sent, { edits: { 'a/two.wgsl': 'mine' } }, 'a/main.wgsl');
  const { a } = decodeLink(
    encodeLink({ document: { lab: 'a', a: { ...side, params: {}, inputs: {} }, view: {} }, files: [] }),
  ).document;
  const today = { ...sent, 'a/one.wgsl': 'new', 'a/two.wgsl': 'new' };
  expect(selectSources(today, a, 'a/main.wgsl').files).toMatchObject({
    'a/one.wgsl': 'old',
    'a/two.wgsl': 'mine',
  });
  expect(selectSources(today, a, 'a/other.wgsl').files).toMatchObject({
    'a/one.wgsl': 'new',
    'a/two.wgsl': 'mine',
  });
});
