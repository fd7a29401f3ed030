import { describe, expect, it } from 'vitest';
import { cLikeProgram } from '../testing/cLikePrograms';
import { testGpu } from '../testing/gpu';
import { count, runnerOf, valuesOf, words } from '../testing/otherLanguages';

const gpu = testGpu();

const LANGUAGES = {
  'own.hlsl': [
    '#define PAIR uint2\nRWStructuredBuffer<uint> r; static uint g; groupshared uint s[4];',
    '[numthreads(1, 1, 1)] void main()',
  ],
  'own.comp': [
    '#version 450\n#define PAIR uvec2\nbuffer R { uint r[]; }; uint g; shared uint s[4];',
    'layout(local_size_x = 1) in; void main()',
  ],
};

describe.each(Object.entries(LANGUAGES))('a random program in %s', (file, [declarations, entry]) => {
  it.each(count(3))('means what it means in C, with seed %i', async (seed) => {
    const start = [3, 0xfffffff1, 1000 + seed, 42];
    const { functions, main, expected } = cLikeProgram(seed, start);
    const text = `${declarations}\n${functions}\n${entry} { ${main} }`;
    const { r } = await runnerOf(gpu, file)(text, { inputs: { r: words(start) }, setup: 'pass main: 1' });
    expect(valuesOf(r), text).toEqual(expected);
  });
});
