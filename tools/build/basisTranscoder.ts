import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Plugin } from 'vite';

const NAME = 'virtual:basis-transcoder';
const SCRIPT = 'three/examples/jsm/libs/basis/basis_transcoder.js';

/**
 * Emscripten's script builds its calls to and from WebAssembly out of text, which the site's policy forbids.
 * These edits leave that to functions from `src/formats/basis/calls.ts`, and make the script an ES module that
 * reads no file.
 */
const EDITS: [from: string, to: string][] = [
  [
    'newFunc(Function,args)(...closureArgs)',
    'Module.callIntoWasm(argTypes,isClassMethodFunc,cppInvokerFunc,cppTargetFunc,runDestructors)',
  ],
  ['newFunc(Function,params)(...args)', 'Module.callFromWasm(retType,types,kind,emval_returnValue)'],
  ['var ENVIRONMENT_IS_NODE=', 'var ENVIRONMENT_IS_NODE=false&&'],
  ['var fs=require("fs");var nodePath=require("path");', 'var fs,nodePath;'],
];
const COMMON_JS_ENDING = "if (typeof exports === 'object'";

/** Serves the script of Binomial's transcoder, which three ships, in a form that needs no eval. */
export const basisTranscoder: Plugin = {
  name: 'basis-transcoder',
  resolveId: (id) => (id === NAME ? `\0${NAME}` : undefined),
  load(id) {
    if (id !== `\0${NAME}`) return undefined;
    let [script] = readFileSync(createRequire(import.meta.url).resolve(SCRIPT), 'utf8').split(
      COMMON_JS_ENDING,
    );
    for (const [from, to] of EDITS) {
      if (!script.includes(from)) this.error(`${SCRIPT} has changed, and no longer holds "${from}"`);
      script = script.replace(from, to);
    }
    return `${script}\nexport default BASIS;`;
  },
};
