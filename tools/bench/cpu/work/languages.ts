import type { OtherLanguage } from '../../../../src/core/translation';
import { translateHere } from '../../../../src/languages/translate';
import { cpuWork, type CpuBenchmark } from '../benchmark';

// Translation into WGSL, with the compilers loaded already.

const FUNCTIONS = 300;

/** Code that HLSL and GLSL share: `count` functions of six lines, and a statement that calls each. */
function chain(count: number): { functions: string; calls: string } {
  const each = (line: (at: number) => string) =>
    Array.from({ length: count }, (_, at) => line(at)).join('\n');
  return {
    functions: each(
      (at) => `float step${at}(float x) {
  float a = x * ${at}.5;
  float b = sin(a) + 2.0;
  if (a > b) a -= b;
  return a * 0.001 + b;
}`,
    ),
    calls: each((at) => `  v = step${at}(v);`),
  };
}

const SHADERS: [OtherLanguage, (code: ReturnType<typeof chain>) => string][] = [
  [
    'hlsl',
    ({ functions, calls }) => `RWStructuredBuffer<float> result;
${functions}
[numthreads(64, 1, 1)] void main(uint3 id : SV_DispatchThreadID) {
  float v = id.x;
${calls}
  result[id.x] = v;
}`,
  ],
  [
    'glsl',
    ({ functions, calls }) => `#version 450
layout(local_size_x = 64) in;
layout(binding = 0) buffer Result { float result[]; };
${functions}
void main() {
  float v = float(gl_GlobalInvocationID.x);
${calls}
  result[gl_GlobalInvocationID.x] = v;
}`,
  ],
];

export const cpu = SHADERS.map(([language, shaderOf]): CpuBenchmark => ({
  name: `translate ${language.toUpperCase()}`,
  async at(scale) {
    const count = Math.round(FUNCTIONS * scale);
    const text = shaderOf(chain(count));
    const translate = () => translateHere({ language, main: 'shader', files: { shader: text } });
    await translate();
    return cpuWork({
      size: `${text.split('\n').length} lines`,
      run: translate,
      check: ({ wgsl }) => wgsl.match(/\bsin\(/g)?.length === count,
    });
  },
}));
