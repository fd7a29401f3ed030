import type { languages } from 'monaco-editor/editor';
import { COMMENT_RULES, NUMBER } from './grammar';

const words = (list: string) => list.split(/\s+/);

const KEYWORDS = `break case centroid const continue default discard do else false for if in inout out precise return
  struct switch true uniform void volatile while`;

const FUNCTIONS = `abs acos all any asin atan ceil clamp cos cosh cross degrees determinant distance dot exp exp2
  faceforward floor fma frexp fwidth isinf isnan ldexp length log log2 max min modf normalize pow radians reflect
  refract round sign sin sinh smoothstep sqrt step tan tanh transpose trunc`;

interface Vocabulary {
  keywords: string;
  types: RegExp;
  functions: string;
  /** Families of built-in names. */
  builtIns: RegExp;
}

const HLSL: Vocabulary = {
  keywords: `cbuffer class column_major enum export extension globallycoherent groupshared import inline interface let
    module namespace packoffset public register row_major snorm static tbuffer this typedef typealias unorm var`,
  types:
    /(?:(?:bool|u?int|dword|half|float|double|min1[026](?:float|u?int))(?:[1-4](?:x[1-4])?)?|vector|matrix|(?:RW|Append|Consume|Constant)?(?:Structured|ByteAddress)?Buffer|(?:RW)?Texture(?:[123]D|Cube)\w*|Sampler\w*State)\b/,
  functions: `asfloat asint asuint atan2 countbits f16tof32 f32tof16 firstbithigh firstbitlow fmod frac lerp log10 mad mul
    rcp reversebits rsqrt saturate select sincos numthreads unroll`,
  builtIns: /(?:SV_\w+|(?:Wave|Quad|Interlocked)[A-Z]\w*|(?:Group|Device|All)MemoryBarrier\w*)\b/,
};

const GLSL: Vocabulary = {
  keywords: 'buffer coherent highp layout lowp mediump precision readonly restrict shared writeonly',
  types:
    /(?:bool|u?int|float|double|[biud]?vec[234]|d?mat[234](?:x[234])?|[iu]?(?:sampler|image|texture)(?:[123]D|Cube)\w*|sampler)\b/,
  functions: `barrier bitCount bitfieldExtract bitfieldInsert bitfieldReverse dFdx dFdy equal findLSB findMSB fract
    greaterThan greaterThanEqual inverse inversesqrt lessThan lessThanEqual mix mod notEqual roundEven texelFetch texture`,
  builtIns:
    /(?:gl_\w+|(?:atomic|image|texture|subgroup|memoryBarrier|pack|unpack)[A-Z]\w*|\w+BitsTo\w+|i(?:Resolution|Time|Frame|Mouse|Date|Channel)\w*)\b/,
};

function grammarOf({ keywords, types, functions, builtIns }: Vocabulary): languages.IMonarchLanguage {
  return {
    keywords: words(`${KEYWORDS} ${keywords}`),
    functions: words(`${FUNCTIONS} ${functions}`),
    tokenizer: {
      root: [
        ...COMMENT_RULES,
        [/^\s*#\s*\w*/, 'keyword.directive'],
        [/"[^"]*"/, 'string'],
        [types, 'type'],
        [builtIns, 'builtin'],
        [/[a-zA-Z_]\w*/, { cases: { '@keywords': 'keyword', '@functions': 'builtin', '@default': '' } }],
        [NUMBER, 'number'],
      ],
      comment: [
        [/\*\//, 'comment', '@pop'],
        [/[^*]+|./, 'comment'],
      ],
    },
  };
}

/** Colours the other languages. Slang is coloured as HLSL, and Shadertoy's code as GLSL. */
export const cLikeGrammars = { hlsl: grammarOf(HLSL), glsl: grammarOf(GLSL) };
