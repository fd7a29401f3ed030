import type { languages } from 'monaco-editor/editor';
import { stdEnumerants, stdFns, stdTypes } from 'wesl/core';

export const KEYWORDS =
  `alias as break case const const_assert continue continuing default diagnostic else enable
  false fn for if import let loop override package requires return struct super switch true var while`.split(
    /\s+/,
  );

export const NUMBER = /0[xX][\da-fA-F.]+(?:[pP][+-]?\d+)?[iufh]?|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?[iufh]?/;

/** Directives, annotations and comments, which are the same in every language. */
export const COMMENT_RULES: languages.IMonarchLanguageRule[] = [
  [/^(\s*\/\/!\s*)(\w*)((?:(?!\/\/).)*)/, ['directive', 'directive.keyword', 'directive']],
  [/\/\/.*/, 'comment'],
  [/\/\*!.*?\*\//, 'directive'],
  [/\/\*/, 'comment', '@comment'],
];

/** Colours WGSL, with its imports and directives. Errors are the compiler's to mark. */
export const grammar: languages.IMonarchLanguage = {
  keywords: KEYWORDS,
  types: [...stdTypes, ...stdEnumerants],
  functions: stdFns,
  tokenizer: {
    root: [
      ...COMMENT_RULES,
      [/@\w+/, 'attribute.name'],
      [
        /[a-zA-Z_]\w*/,
        { cases: { '@keywords': 'keyword', '@types': 'type', '@functions': 'builtin', '@default': '' } },
      ],
      [NUMBER, 'number'],
    ],
    comment: [
      [/\/\*/, 'comment', '@push'],
      [/\*\//, 'comment', '@pop'],
      [/[^/*]+|./, 'comment'],
    ],
  },
};

const PAIRS: languages.CharacterPair[] = [
  ['{', '}'],
  ['[', ']'],
  ['(', ')'],
];

export const configuration: languages.LanguageConfiguration = {
  comments: { lineComment: '//', blockComment: ['/*', '*/'] },
  brackets: PAIRS,
  autoClosingPairs: PAIRS.map(([open, close]) => ({ open, close })),
};
