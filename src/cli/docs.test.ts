import { spawnSync } from 'node:child_process';
import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { emptyDocument } from '../core/document';
import { createField, type Dtype } from '../core/field';
import { encodeLink } from '../core/link';
import { inlineRef } from '../core/resolve';
import { encodeDds } from '../formats/dds';
import { encodeExr } from '../formats/exr/encode';
import { BUILT_CLI, cliFolder } from '../testing/cli';
import { bound, entry } from '../testing/ownShader';

// Runs the `texelscope` lines of the docs' sh blocks, in their order. A line is left out if it reads a file
// that has no stand-in here, or if it serves or times something, which takes minutes.

const ENDLESS = /texelscope *($|#|--port|serve|bench|race-trial|check-half *($|#))/;
const FILE_NAME = /[\w/-]+\.(wgsl|link|texelscope|json|np[yz]|bin|exr|dds|ktx2|png|jpg|tif|flo|glb|obj)\b/g;

const planes = (dtype: Dtype, ...names: string[]) =>
  names.map((name) => ({ name, field: createField(dtype, [6, 8]) }));
const side = {
  params: {},
  edits: {},
  inputs: { depth: inlineRef(createField('f32', [6, 8])), geometry: { kind: 'blank' } as const },
};
const frame = () => encodeExr(planes('f32', 'ViewLayer.Depth.Z', 'ViewLayer.Vector.X', 'ViewLayer.Vector.Y'));
const kernel = () =>
  readFileSync('src/labs/motion/literal.wgsl', 'utf8').replaceAll('super::', 'package::motion::');

const imagePass =
  bound(
    'var src: texture_2d<f32>',
    'var dst: texture_storage_2d<rgba8unorm, write>',
    'var<uniform> radius: u32',
  ) + entry('textureStore(dst, id.xy, textureLoad(src, id.xy + radius, 0));', '8, 8');

const STAND_INS: Record<string, Record<string, () => string | Uint8Array>> = {
  'docs/cli.md': { 'dump.bin': () => new Uint8Array(9 * 2 ** 20), 'frame.exr': frame, 'mine.wgsl': kernel },
  'docs/formats.md': {
    'depth.dds': () => encodeDds(planes('f32', 'R'), () => {}),
    'velocity.dds': () => encodeDds(planes('u16', 'R', 'G'), () => {}),
    'render.exr': frame,
  },
  'docs/captures.md': {
    'depth.dds': () => encodeDds(planes('f32', 'R'), () => {}),
    'velocity.dds': () => encodeDds(planes('u16', 'R', 'G'), () => {}),
    'render.exr': frame,
  },
  'docs/own-shaders.md': {
    'photo.png': () => readFileSync('docs/screenshot.png'),
    'blur.wgsl': () => imagePass,
    'fast.wgsl': () => imagePass,
    'sum.wgsl': () =>
      bound('var<storage> values: array<f32>', 'var<storage, read_write> sums: array<f32>') +
      entry('sums[id.x] = values[id.x];', '1'),
  },
  'docs/compare.md': {
    'kernel.link': () =>
      encodeLink({
        document: { ...emptyDocument('motion'), a: side, b: { ...side, pinned: true } },
        files: [],
      }),
    'other.link': () => encodeLink({ document: { ...emptyDocument('motion'), a: side }, files: [] }),
    'kernel.wgsl': kernel,
  },
};

/** The pages' own commands make these. */
const WRITTEN = ['depth.npy', 'golden/motion.npy'];

const pages = ['README.md', ...readdirSync('docs').map((name) => join('docs', name))].filter((path) =>
  path.endsWith('.md'),
);

function commandsOf(page: string): string[] {
  const blocks = [...readFileSync(page, 'utf8').matchAll(/^ *```sh\n(.*?)```/gms)];
  return blocks
    .flatMap(([, block]) => block.split('\n').map((line) => line.trim().replace(/^npx /, '')))
    .filter((line) => line.startsWith('texelscope') && !ENDLESS.test(line))
    .filter((line) =>
      (line.match(FILE_NAME) ?? []).every((name) => STAND_INS[page]?.[name] || WRITTEN.includes(name)),
    );
}

it('finds commands on each page that has stand-ins', () => {
  for (const page of Object.keys(STAND_INS)) expect(commandsOf(page).length).toBeGreaterThan(1);
});

describe.each(pages.filter((page) => commandsOf(page).length > 0))('%s', (page) => {
  const { folder, written } = cliFolder();
  for (const [name, make] of Object.entries(STAND_INS[page] ?? {})) written(name, make());

  it.each(commandsOf(page))('%s', (line) => {
    const script = `texelscope() { "$NODE" "$CLI" "$@"; }\n${line}`;
    const env = { ...process.env, NODE: process.execPath, CLI: BUILT_CLI };
    const { status, stdout, stderr } = spawnSync('sh', ['-c', script], {
      cwd: folder,
      env,
      encoding: 'utf8',
    });
    expect(status, stdout + stderr).toBe(0);
  });
});
