import { readdirSync, readFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { expect, it } from 'vitest';
import { createField } from '../core/field';
import { decodeNpy } from '../formats/npy';
import { encodeNpz } from '../formats/npz';
import { cliFolder, expectRefusal } from '../testing/cli';

const { folder, texelscope, written } = cliFolder();

const vector = (name: string) => resolve('vectors', name);
const outputAt = (path: string) => decodeNpy(readFileSync(join(folder, path)));
const WRITES_NOTHING = '\ufeff//! pass main: 1\r\n@compute @workgroup_size(1) fn main() {}\r\n';

it('finds a software driver by itself, says so, and writes every output', () => {
  const inputs = ['depth', 'geometry'].flatMap((name) => [
    '--in',
    `${name}=${vector(`motion/one-wire-${name}.npy`)}`,
  ]);
  const args = [
    'run',
    'motion',
    ...inputs,
    '--params',
    '{"renderWidth":8}',
    '--set',
    'renderHeight=6',
    '--out',
    'a/b',
  ];
  const { status, stderr } = texelscope(args, {
    env: { ...process.env, VK_DRIVER_FILES: '/nowhere.json', LD_LIBRARY_PATH: '' },
  });
  expect(status).toBe(0);
  // Where the system has a GPU that does not go through Vulkan, that one runs.
  if (process.platform === 'linux') expect(stderr).toContain('software driver');
  expect(readdirSync(join(folder, 'a/b'))).toEqual(['axes.npy', 'motion.npy', 'source.npy', 'thinMask.npy']);
  expect(outputAt('a/b/source.npy')).toEqual(
    decodeNpy(readFileSync(vector('motion/one-wire-2x-source.npy'))),
  );
});

it("drops a sample's parameters once an input is given", () => {
  texelscope(['run', 'detile', '--cpu', '--out', 'sample']);
  texelscope(['run', 'detile', '--cpu', '--out', 'own', '--in', `tiled=${vector('detile/noise.bin')}`]);
  expect(outputAt('sample/linear.npy').shape).toEqual([384, 512, 4]);
  expect(outputAt('own/linear.npy').shape).toEqual([256, 256, 4]);
});

it('makes a link that runs its own code, and names the first wrong texel', () => {
  const link = texelscope([
    'link',
    'detile',
    '--set',
    'height=8',
    '--source',
    written('nothing.wgsl', WRITES_NOTHING),
  ]).stdout;
  expect(link).toMatch(/^http:\/\/127\.0\.0\.1:5173\/#\/detile\?v=1&height=8&use\.rules=2&z\.code=[\w-]+\n$/);
  const { status, stdout } = texelscope(['check', written('link.txt', link)]);
  expect(status).toBe(1);
  expect(stdout).toContain(
    'linear differs in 4,096 of 4,096 texels; first at texel (0, 0), channel 0: got 0',
  );
  expect(texelscope(['check', '#/detile?v=1&height=8']).status).toBe(0);
});

it('checks a file of cases, and fails on a wrong answer', () => {
  const inputs = { tiled: vector('detile/noise.bin') };
  const cases = [
    { name: 'refused', lab: 'detile', inputs, params: { layers: 0 }, error: 'LAYERS' },
    { name: 'wrong', lab: 'detile', inputs, expect: { linear: { sha256: '00' } } },
  ];
  const { status, stdout } = texelscope(['check', written('cases.json', JSON.stringify(cases)), '--cpu']);
  expect(status).toBe(1);
  expect(stdout).toMatch(/^wrong: linear has the hash .*\n1 passed, 1 failed\n$/);
});

it('times a link and checks its output', () => {
  const { rows } = JSON.parse(texelscope(['bench', '#/detile?v=1&height=8', '--json']).stdout);
  expect(rows).toMatchObject([{ tuned: { microseconds: expect.any(Number), faults: [] } }]);
});

it('takes a part by its number', () => {
  const second = createField('u8', [1, 2, 1], [3, 4]);
  const npz = written('two.npz', encodeNpz({ first: createField('u8', [1, 1]), second }, 1));
  texelscope(['convert', npz, 'second.npy', '--import', '{"part":1}']);
  expect(outputAt('second.npy')).toEqual(second);
});

const endless = '//! pass main: 9\n@compute @workgroup_size(1) fn main() {\n  while true {}\n}';

it.each([
  [['run', 'motion', '--set', 'runLength=10'], 'runLength must be a whole number from 2 to 9, not 10'],
  [['run', 'motion', '--in', 'depth=absent.npy'], 'absent.npy: no such file'],
  [['run', 'motion', '--in', `depth=${vector('motion/ties-depth.npy')}`], 'Input geometry is missing'],
  [['run', 'motion', '--params', '{'], '--params'],
  [
    ['run', 'detile', '--in', `tiled=${vector('detile/ramp.bin')}`],
    'ramp.bin (Tiled bytes, --in tiled) is short',
  ],
  [
    ['run', 'detile', '--source', written('endless.wgsl', endless)],
    'endless.wgsl:3:3: The loop at line 3 did not end',
  ],
  [
    ['run', 'detile', '--source', written('returns.wgsl', endless.replaceAll('\n', '\r'))],
    'returns.wgsl:3:3: The loop',
  ],
  [
    [
      'run',
      'detile',
      '--source',
      written('gone.wgsl', `import package::lib::gone::x;\n${endless.replace('true', 'x')}`),
    ],
    'There is no module package::lib::gone',
  ],
  [['check', 'detile', '--cpu', '--source', 'endless.wgsl'], 'not the edited WGSL'],
  [
    [
      'run',
      'refit',
      '--set',
      'op=trace',
      '--set',
      'geometry=boxes',
      '--in',
      `children=${vector('refit/single-leaf-children.npy')}`,
    ],
    'geometry must be triangles',
  ],
  [['run', '#/detile?v=9'], 'version 9'],
  [['run', written('wide.link', Buffer.from('\ufeff#/detile', 'utf16le'))], 'wide.link is not UTF-8 text'],
  [['run', 'blur'], 'no lab "blur"'],
  [['run', 'motion', '--fast'], '--fast'],
  [['--port', 'high'], '--port'],
  [['--prot', '80'], "unknown option '--prot'"],
  [['rnu', 'motion', '--cpu'], 'no command "rnu"'],
  [['help', 'rnu'], 'no command "rnu"'],
  [['run', 'motion', '--in', 'depth='], 'name is empty'],
  [['convert', 'a.exr', 'b.npy', '--import', '{"flipy":true}'], 'no setting "flipy", only part, level'],
  [['convert', 'a.exr', 'b.npy', '--import', 'unreal'], 'must be a JSON object'],
])('refuses %j in one line', (args, cause) => {
  expectRefusal(texelscope(args), cause);
});
