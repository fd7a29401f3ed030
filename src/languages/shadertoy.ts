import { glslDialect, readGlsl, withVulkanResources } from './glsl';
import type { VulkanShader } from './glslToWgsl';
import { errorWhere, ownLines, replaceIn, textOf, type Line } from './listing';
import type { TranslationRequest } from '../core/translation';

const SIDE = 8;
const CHANNELS = [0, 1, 2, 3];
const RESOLUTION = 'vec3(imageSize(texelscopeImage), 1.0)';
/** The size follows the output, even in code that declares it as a uniform. */
const OWN_RESOLUTION = /^[ \t]*uniform\s+(?:\w+p\s+)?(vec[23])\s+iResolution\s*;/gm;

/** Shadertoy's inputs. Each is declared only if the code names it, so that it gets no control otherwise. */
const INPUTS: Record<string, string> = {
  iResolution: `#define iResolution ${RESOLUTION}`,
  iTime: 'uniform float iTime;',
  iGlobalTime: '#define iGlobalTime iTime',
  iFrame: 'uniform int iFrame;',
  iMouse: 'uniform vec4 iMouse;',
  iDate: 'uniform vec4 iDate;',
  iTimeDelta: 'const float iTimeDelta = 1.0 / 60.0;',
  iFrameRate: 'const float iFrameRate = 60.0;',
  iSampleRate: 'const float iSampleRate = 44100.0;',
  iChannelTime: '#define iChannelTime float[4](iTime, iTime, iTime, iTime)',
};

const CLOCK = { iTime: 'frame / 60', iGlobalTime: 'frame / 60', iFrame: 'frame' };

/** Ordinary names in Shadertoy's GLSL ES that Vulkan's GLSL keeps for itself. */
const KEPT_WORDS =
  /\b(buffer|shared|sample|patch|precise|sampler|texture[123]D|textureCube|noise[1-4]|fma|frexp|ldexp)\b/g;

/** A compute shader has no derivatives. These take them as a GPU does, from the four pixels of a quad, which must all get here. */
const DERIVATIVES = `shared vec4 texelscopeQuads[${SIDE * SIDE}];
vec4 texelscopeSlope(vec4 value, uint bit) {
  texelscopeQuads[gl_LocalInvocationIndex] = value;
  barrier();
  vec4 slope = texelscopeQuads[gl_LocalInvocationIndex | bit] - texelscopeQuads[gl_LocalInvocationIndex & ~bit];
  barrier();
  return slope;
}
${[
  ['float', 'x', ', 0, 0, 0'],
  ['vec2', 'xy', ', 0, 0'],
  ['vec3', 'xyz', ', 0'],
  ['vec4', 'xyzw', ''],
]
  .map(
    ([
      type,
      part,
      rest,
    ]) => `${type} texelscope_dFdx(${type} v) { return texelscopeSlope(vec4(v${rest}), 1u).${part}; }
${type} texelscope_dFdy(${type} v) { return texelscopeSlope(vec4(v${rest}), ${SIDE}u).${part}; }
${type} texelscope_fwidth(${type} v) { return abs(texelscope_dFdx(v)) + abs(texelscope_dFdy(v)); }`,
  )
  .join('\n')}`;

/** Shadertoy's functions that have a stand-in here. */
const REPLACED = ['texture', 'dFdx', 'dFdy', 'fwidth'];

/** There are no mip levels, so a bias changes nothing. */
const BIASED_SAMPLES = [
  ['sampler2D', 'vec2'],
  ['sampler3D', 'vec3'],
  ['samplerCube', 'vec3'],
]
  .map(
    ([sampler, place]) => `vec4 texelscope_texture(${sampler} s, ${place} p) { return textureLod(s, p, 0.0); }
vec4 texelscope_texture(${sampler} s, ${place} p, float bias) { return textureLod(s, p, 0.0); }`,
  )
  .join('\n');

/** fragCoord counts rows from the bottom, and the output has the top row first. A derivative needs pixels outside it too. */
const entryPoint = (hasDerivatives: boolean) => `layout(local_size_x = ${SIDE}, local_size_y = ${SIDE}) in;
void main() {
  ivec2 texelscopePixel = ivec2(gl_GlobalInvocationID.xy);
  ivec2 texelscopeSize = imageSize(texelscopeImage);
  bool texelscopeInside = all(lessThan(texelscopePixel, texelscopeSize));
  vec4 texelscopeColour = vec4(0.0, 0.0, 0.0, 1.0);
  ${hasDerivatives ? '' : 'if (texelscopeInside)'} mainImage(texelscopeColour, vec2(texelscopePixel) + 0.5);
  if (texelscopeInside)
    imageStore(texelscopeImage, ivec2(texelscopePixel.x, texelscopeSize.y - 1 - texelscopePixel.y), texelscopeColour);
}`;

const DERIVATIVE = /\b(dFd[xy]|fwidth)\b/;

/** WebGL starts every variable at 0, and short shaders rely on it, as in `for (float i; i++ < 9.;)`. */
function withZeroedVariables(source: Line[]): Line[] {
  const text = textOf(source);
  const structs = [...text.matchAll(/\b(struct|uniform)\s+\w*\s*\{[^}]*\}/g)].map(({ index, 0: found }) => [
    index,
    index + found.length,
  ]);
  const declaration =
    /\b(?<=(?:[;{}]|\bfor\s*\()\s*)(float|u?int|bool|[iub]?vec[234]|mat[234])\s+(?=\w+\s*[,;=])([^;{}#]*);/g;
  return replaceIn(source, declaration, (whole, type, list, offset) => {
    if (structs.some(([start, end]) => Number(offset) > start && Number(offset) < end)) return whole;
    let depth = 0;
    const zeroed = `,${list},`.replace(/[([]|[)\]]|,(\s*[A-Za-z_]\w*)(?=\s*,)/g, (token, name?: string) => {
      if (!name) depth += /[([]/.test(token) ? 1 : -1;
      return name && depth === 0 ? `${token} = ${type}(0)` : token;
    });
    return `${whole.slice(0, -list.length - 1)}${zeroed.slice(1, -1)};`;
  });
}

function declarationsFor(text: string): string[] {
  const mentions = (name: string) => new RegExp(`\\b${name}\\b`).test(text);
  // Code that was made to run outside Shadertoy declares its inputs itself.
  const lacks = (name: string) =>
    !new RegExp(`(#define|\\buniform\\s+(\\w+p\\s+)?\\w+)\\s+${name}\\b`).test(text);
  const needed = (name: string) =>
    lacks(name) && (mentions(name) || (name === 'iTime' && /\bi(Global|Channel)Time\b/.test(text)));
  const channels = CHANNELS.filter(
    (index) => mentions(`iChannel${index}`) || new RegExp(`iChannelResolution\\s*\\[\\s*${index}`).test(text),
  );
  const sizes = CHANNELS.map((index) =>
    channels.includes(index) ? `vec3(textureSize(iChannel${index}, 0).xy, 1.0)` : 'vec3(0.0)',
  );
  return [
    'layout(rgba32f) uniform writeonly image2D texelscopeImage;',
    ...Object.entries(INPUTS).flatMap(([name, declaration]) => (needed(name) ? [declaration] : [])),
    ...channels.flatMap((index) =>
      lacks(`iChannel${index}`) ? [`uniform CHANNEL${index} iChannel${index};`] : [],
    ),
    ...(needed('iChannelResolution') ? [`#define iChannelResolution vec3[4](${sizes.join(', ')})`] : []),
    ...(DERIVATIVE.test(text) ? [DERIVATIVES] : []),
    BIASED_SAMPLES,
  ];
}

export function fromShadertoy(request: TranslationRequest): VulkanShader {
  const { header, source } = readGlsl(request);
  const text = textOf(source);
  if (!/\bmainImage\b/.test(text))
    throw errorWhere(
      source,
      /\S/,
      'A Shadertoy shader needs void mainImage(out vec4 fragColor, in vec2 fragCoord)',
    );
  // The macros CHANNEL0 to CHANNEL3 choose another kind of sampler.
  const ours = declarationsFor(text)
    .join('\n')
    .replace(/\bCHANNEL\d\b/g, (macro) => request.defines?.[macro] ?? 'sampler2D');
  const renamed = replaceIn(withZeroedVariables(source), KEPT_WORDS, (word) =>
    word.startsWith('texture') ? 'texture' : `${word}_`,
  );
  const placed = replaceIn(
    renamed,
    /\bgl_FragCoord\b/g,
    () => 'vec4(vec2(gl_GlobalInvocationID.xy) + 0.5, 0.5, 1.0)',
  );
  const body = replaceIn(placed, OWN_RESOLUTION, (_, type) => `#define iResolution ${type}(${RESOLUTION})`);
  const lines = [
    ...ownLines(
      `${ours}\n${REPLACED.map((name) => `#define ${name} texelscope_${name}\n`).join('')}#define HW_PERFORMANCE 1`,
    ),
    ...body,
    ...ownLines(entryPoint(DERIVATIVE.test(text))),
  ];
  const { lines: glsl, initialValues } = withVulkanResources(lines);
  const userName = (name: string) =>
    name === 'mainImage'
      ? 'colourAt'
      : name.replace(/^texelscope_?(.)/, (_, first: string) => first.toLowerCase());
  return {
    entries: [
      {
        name: 'mainImage',
        glsl: header.concat(glsl),
        dialect: { ...glslDialect(request), userName, flipsTextures: true },
      },
    ],
    source,
    annotations: { iDate: '= 2000, 0, 1, 0' },
    initialValues,
    setup: [
      'output image: f32[height, width, 4]',
      ...Object.entries(CLOCK).flatMap(([name, value]) =>
        new RegExp(`\\b${name};`).test(textOf(glsl)) ? `let ${name} = ${value}` : [],
      ),
      `pass mainImage: ceil(width / ${SIDE}), ceil(height / ${SIDE})`,
    ],
    notes: [],
  };
}
