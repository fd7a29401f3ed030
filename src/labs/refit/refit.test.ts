import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { describeDifferences } from '../../core/compare';
import { variants } from '../../core/document';
import { bitsOf, createField, type Fields } from '../../core/field';
import { compareOutputs, createJob } from '../../core/job';
import { randomChoice, randomSource } from '../../core/numbers';
import { mapValues } from '../../core/records';
import { compileJob } from '../../engine/compileJob';
import { testGpu } from '../../testing/gpu';
import { describeLab } from '../../testing/labSuite';
import { triangleBoxes } from './boxes';
import { drawable } from './drawable';
import lab from './lab';
import { strategies, type RefitParams } from './params';
import { cornersOf, meet, rayAt } from './rays';

const gpu = testGpu();
await describeLab(lab, gpu);

const ODD_BITS = [
  0x7fc00000, 0xffc00001, 0x7f800000, 0xff800000, 0x80000000, 0, 1, 0x80000001, 0x5d800000, 0xdd7fffff,
];

function shuffled(count: number, random: () => number) {
  const values = Array.from({ length: count }, (_, i) => [random(), i]);
  return values.sort(([a], [b]) => a - b).map(([, i]) => i);
}

/** Nodes in any order, with holes, and primitives that repeat or are left out. `bushiness` 0 makes a chain. */
function randomTree(nodeCount: number, primitiveCount: number, bushiness: number, random: () => number) {
  const children = createField('i32', [nodeCount, 6]);
  children.data.fill(-1);
  const free = shuffled(6, random);
  for (const node of shuffled(nodeCount - 1, random).map((i) => i + 1)) {
    const [slot] = free.splice(free.length - 1 - Math.floor(random() * bushiness * free.length), 1);
    children.data[slot] = node;
    free.push(...shuffled(6, random).map((own) => 6 * node + own));
  }
  for (const slot of free) {
    if (primitiveCount > 0 && random() < 0.7)
      children.data[slot] = -2 - Math.floor(random() * primitiveCount);
  }
  return children;
}

function randomScene(
  geometry: string,
  count: number,
  scale: number,
  oddShare: number,
  random: () => number,
): Fields {
  const floats = (shape: number[], value: (index: number) => number = () => scale * (random() - 0.3)) => {
    const field = createField('f32', shape);
    for (let i = 0; i < field.data.length; i++) {
      field.data[i] = value(i);
      if (random() < oddShare) bitsOf(field)[i] = randomChoice(random, ODD_BITS);
    }
    return field;
  };
  const whole = (length: number, below: number, from = 0) =>
    Array.from({ length }, () => from + Math.floor(random() * below));
  const boxes = (rows: number) => floats([rows, 6], (i) => scale * (random() - (i % 6 < 3 ? 0.9 : 0)));
  if (geometry === 'boxes') return { boxes: boxes(count) };
  if (geometry === 'triangles') {
    return {
      vertices: floats([count + 3, 3]),
      ...(random() < 0.5 && { previousVertices: floats([count + 3, 3], () => 9 * scale * (random() - 0.5)) }),
      indices: createField('u32', [count, 3], whole(3 * count, count + 3)),
    };
  }
  return {
    transforms: floats([count, 3, 4], () => 4 * random() - 2),
    objectIds: createField('i32', [count], whole(count, 6, -1)),
    objectBounds: boxes(5),
    masks: createField(
      'u8',
      [count],
      whole(count, 8).map((bit) => (1 << bit) & 0x7f),
    ),
    ...(random() < 0.5 && { pointers: createField('u32', [count], whole(count, count)) }),
  };
}

const scenes = fc.record({
  nodeCount: fc.oneof(fc.integer({ min: 1, max: 12 }), fc.integer({ min: 100, max: 500 })),
  count: fc.integer({ min: 0, max: 300 }),
  bushiness: fc.constantFrom(1, 1, 0.3),
  scale: fc.constantFrom(1, 1000, 2 ** -84, 2 ** 50, 2 ** -130),
  oddShare: fc.constantFrom(0, 0.003, 0.1),
  start: fc.nat(),
  params: fc.record({
    geometry: fc.constantFrom('triangles', 'triangles', 'boxes', 'instances'),
    quantizer: fc.constantFrom('grid', 'padded'),
    deform: fc.constantFrom('none', 'none', 'none', 'twist', 'burst'),
    time: fc.constant(0.4),
    treeletSize: fc.constantFrom(1, 2, 7, 50, 256),
    indirect: fc.boolean(),
    maxGroupsX: fc.constantFrom(1, 3, 65535),
  }),
});

const ways = [...strategies.map((strategy) => ['tuned', strategy] as const), ['literal', 'atomic'] as const];

it.each(ways)('%s, %s agrees with the reference on random trees', async (variant, strategy) => {
  const agrees = fc.asyncProperty(
    scenes,
    async ({ nodeCount, count, bushiness, scale, oddShare, start, params }) => {
      const random = randomSource(start);
      const inputs = {
        ...randomScene(params.geometry, count, scale, oddShare, random),
        children: randomTree(nodeCount, count, bushiness, random),
      };
      // A software adapter takes milliseconds over each group with barriers.
      const treeletSize = Math.max(params.treeletSize, nodeCount >> 4);
      await gpu.expectMatchesReference(
        createJob(lab, { params: { ...params, strategy, treeletSize }, inputs, variant }),
      );
    },
  );
  await fc.assert(agrees, { seed: 1, numRuns: 35 });
});

function traceJob(start: number, nodeCount: number, bushiness: number, variant?: 'tuned' | 'literal') {
  const random = randomSource(start);
  const numbers = Array.from({ length: 100 }, (_, ray) => {
    const direction = [0, 1, 2].map((axis) => (ray % 7 === axis ? 0 : (random() - 0.5) * 4 ** (ray % 5)));
    return [
      random() - 0.3,
      random() - 0.3,
      random() - 0.3,
      ray % 3 ? 0 : -1,
      ...direction,
      ray % 4 ? Infinity : 0.2,
    ];
  });
  const inputs = {
    ...randomScene('triangles', 60, 1, 0.01, random),
    children: randomTree(nodeCount, 60, bushiness, random),
    rays: createField('f32', [numbers.length, 8], numbers.flat()),
  };
  return createJob(lab, { params: { op: 'trace' }, inputs, variant });
}

it.each(variants)('%s finds the hits that brute force finds', async (variant) => {
  let hits = 0;
  const agrees = fc.asyncProperty(
    fc.nat(),
    fc.integer({ min: 1, max: 40 }),
    fc.constantFrom(0, 1),
    async (start, nodeCount, bushiness) => {
      const job = traceJob(start, nodeCount, bushiness, variant);
      const { inputs } = job;
      const { masks } = triangleBoxes(inputs.vertices.data, inputs.indices.data);
      const seen = [...masks.keys()].filter((i) => masks[i] && inputs.children.data.includes(-2 - i));
      const nearest = Array.from({ length: 100 }, (_, ray) => {
        const met = seen.map((i) => ({ i, ...meet(rayAt(inputs, ray)!, cornersOf(inputs, i)) }));
        return met.filter(({ hit }) => hit).sort((a, b) => a.t - b.t)[0]?.i ?? -1;
      });
      const expected = lab.reference(job);
      expect([...expected.hitPrim.data]).toEqual(nearest);
      const comparisons = compareOutputs(lab, job, await gpu.solve(job), expected);
      expect(describeDifferences(comparisons)).toEqual([]);
      expect(comparisons.hitPrim.undecided).toBeLessThan(10);
      hits += nearest.filter((i) => i >= 0).length;
    },
  );
  await fc.assert(agrees, { seed: 2, numRuns: 25 });
  expect(hits).toBeGreaterThan(500);
});

// The conformance cases give `levels` a chain of 300, since each level is a dispatch.
it.each(ways.slice(1))('%s, %s refits and traces a chain 3,000 deep', async (variant, strategy) => {
  const { inputs } = traceJob(4, 3000, 0);
  for (const op of ['refit', 'trace']) {
    const rays = createField('f32', [4, 8], inputs.rays.data.subarray(0, 32));
    await gpu.expectMatchesReference(
      createJob(lab, { params: { op, strategy }, inputs: { ...inputs, rays }, variant }),
    );
  }
});

it.each(ways)('%s, %s takes from the GPU the counts that the host would give', async (variant, strategy) => {
  const { inputs } = traceJob(5, 900, 1);
  const dispatches = async (indirect: boolean) => {
    const params = { strategy, indirect, treeletSize: 20, maxGroupsX: 3 };
    const run = gpu.runner.start(
      await compileJob(gpu.runner.device, createJob(lab, { params, inputs, variant })),
    );
    const { data } = (await gpu.runner.read(run, ['groupCounts'])).groupCounts;
    return run.commands.flatMap((command) => {
      if (command.kind !== 'dispatch' || /^(countGroups|sumCost)$/.test(command.name)) return [];
      const { groups } = command;
      expect(Array.isArray(groups)).toBe(!indirect);
      return [
        Array.isArray(groups)
          ? [groups[0], groups[1] ?? 1, 1]
          : Array.from(data.subarray(groups.byteOffset / 4).slice(0, 3)),
      ];
    });
  };
  expect(await dispatches(true)).toEqual(await dispatches(false));
});

it.each(variants)('%s still agrees once it is edited, and its loops are counted', async (variant) => {
  const path = `refit/${variant}.wgsl`;
  const edits = { [path]: `${lab.files[path]}\n// edited` };
  await gpu.expectMatchesReference(createJob(lab, { ...traceJob(7, 20, 1), variant, edits }));
});

it.each(['boxes', 'instances'])('draws %s as triangles that fill the same nodes', (geometry) => {
  const random = randomSource(8);
  const { masks: _, ...scene } = randomScene(geometry, 40, 1, 0, random);
  const inputs = {
    ...scene,
    children: randomTree(15, 40, 1, random),
    objectIds: createField('i32', [40]),
    objectBounds: createField('f32', [1, 6], [-1, 0, 0, 1, 2, 3]),
  };
  const job = createJob(lab, { params: { geometry, deform: 'swirl', time: 0.7 }, inputs });
  const mesh = drawable({ ...job, params: job.params as RefitParams }, 0.7, inputs.children);
  const drawn = lab.reference(createJob(lab, { inputs: mesh })).nodeBounds.data;
  lab.reference(job).nodeBounds.data.forEach((side, i) => expect(drawn[i]).toBeCloseTo(side, 4));
});

describe('the verdict', () => {
  const { inputs } = traceJob(6, 30, 1);
  function wrongAfter(params: Record<string, string>, change: (got: Fields) => unknown, given = inputs) {
    const job = createJob(lab, { params, inputs: given });
    const expected = lab.reference(job);
    const got = mapValues(expected, ({ dtype, shape, data }) => createField(dtype, shape, data));
    change(got);
    return Object.entries(compareOutputs(lab, job, got, expected)).flatMap(([name, { wrong }]) =>
      wrong ? [name] : [],
    );
  }
  const innerLowByte = ({ quantBoxes }: Fields) =>
    quantBoxes.data.findIndex((byte, i) => i % 6 === 0 && byte > 9 && byte < 120);

  it.each(['grid', 'padded'])('fails a %s box that cuts into its child, or is loose', (quantizer) => {
    expect(wrongAfter({ quantizer }, () => {})).toEqual([]);
    for (const step of [1, -2]) {
      expect(wrongAfter({ quantizer }, (got) => (got.quantBoxes.data[innerLowByte(got)] += step))).toEqual([
        'quantBoxes',
      ]);
    }
  });

  it('reads the right bytes with the origin that came with them', () => {
    expect(wrongAfter({}, (got) => (got.quantOrigin.data[0] += 0.1))).toEqual(['quantOrigin', 'quantBoxes']);
  });

  it('fails a lost hit and a wrong distance', () => {
    const firstHit = ({ hitPrim }: Fields) => hitPrim.data.findIndex((primitive) => primitive >= 0);
    const lose = (got: Fields) => (got.hitT.data[firstHit(got)] = got.hitPrim.data[firstHit(got)] = -1);
    expect(wrongAfter({ op: 'trace' }, lose)).toEqual(['hitT', 'hitPrim']);
    expect(wrongAfter({ op: 'trace' }, (got) => (got.hitT.data[firstHit(got)] += 0.01))).toEqual(['hitT']);
  });

  it('fails an instance box without its padding, and passes one that is a bit off', () => {
    const cube = {
      transforms: createField('f32', [1, 3, 4], [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0]),
      objectIds: createField('i32', [1]),
      objectBounds: createField('f32', [1, 6], [0, 0, 0, 1, 1, 1]),
    };
    expect(wrongAfter({ op: 'instances' }, (got) => (got.instanceBounds.data[3] = 1), cube)).toEqual([
      'instanceBounds',
    ]);
    expect(wrongAfter({ op: 'instances' }, (got) => bitsOf(got.instanceBounds)[3]--, cube)).toEqual([]);
  });
});
