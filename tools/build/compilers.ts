import { createHash } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Plugin } from 'vite';
import { BUILDS, type CompilerName } from '../../src/languages/compilers/builds.js';

const PREFIX = 'compiler:';
/** Stands for the way from a script to the top of its build. Vite's own addresses of assets are not files in Node. */
const TOP = '__TOP_OF_BUILD__';

/** Emscripten's bindings build their calls with `new Function`, which the site's policy forbids. These do the same with closures. */
const SLANG_INVOKERS = `
function callCpp(humanName, argTypes, isMethod, invoker, target) {
  const [returnType, thisType, ...types] = argTypes;
  const usesStack = usesDestructorStack(argTypes);
  return createNamedFunction(humanName, function (...args) {
    const destructors = usesStack ? [] : null;
    const wiredTypes = isMethod ? [thisType, ...types] : types;
    const values = isMethod ? [this, ...args] : args;
    const wired = wiredTypes.map((type, i) => type.toWireType(destructors, values[i]));
    const result = invoker(target, ...wired);
    if (usesStack) runDestructors(destructors);
    else wiredTypes.forEach((type, i) => type.destructorFunction?.(wired[i]));
    return returnType.isVoid ? undefined : returnType.fromWireType(result);
  });
}
function callJs(kind, returnType, readers) {
  return (handle, method, destructors, address) => {
    const args = readers.map((read, i) => read(address + 8 * i));
    const result =
      kind === 0 ? Emval.toValue(handle)(...args)
      : kind === 1 ? Emval.toValue(handle)[getStringOrSymbol(method)](...args)
      : kind === 2 ? new (Emval.toValue(handle))(...args)
      : args.at(-1);
    if (!returnType.isVoid) return emval_returnValue(returnType.toWireType.bind(returnType), destructors, result);
  };
}`;

/** What is replaced in each compiler's script. The WebAssembly is always handed to it, so it need not find a file. */
const PATCHES: Record<CompilerName, [RegExp, string][]> = {
  slang: [
    [/function createJsInvoker\(.*?return new Function\(args1,invokerFnBody\)\}/, SLANG_INVOKERS],
    [
      /let invokerFactory=createJsInvoker.*?\(humanName,invokerFn\)/,
      'return callCpp(humanName,argTypes,isClassMethodFunc,cppInvokerFunc,cppTargetFunc)',
    ],
    [/new Function\(Object.keys\(captures\).*?values\(captures\)\)/, 'callJs(kind,retType,argFromPtr)'],
    [
      /if\(ENVIRONMENT_IS_NODE\)\{const\{createRequire\}.*?\}var arguments_/,
      'var require=globalThis.process?.getBuiltinModule;var arguments_',
    ],
    [/new URL\("slang-wasm.wasm",import.meta.url\).href/, '"slang-wasm.wasm"'],
  ],
  glslang: [[/if \(typeof exports === 'object' && [^]*/, 'export default Module;']],
  naga: [[/new URL\('naga_bg.wasm', import.meta.url\)/, 'undefined']],
};

const pathOf = (file: string) => fileURLToPath(new URL(`../../node_modules/${file}`, import.meta.url));

function patched(name: CompilerName): string {
  let code = readFileSync(pathOf(BUILDS[name].script), 'utf8');
  for (const [pattern, replacement] of PATCHES[name]) {
    if (!pattern.test(code)) throw new Error(`${BUILDS[name].script} no longer has ${pattern}`);
    code = code.replace(pattern, replacement);
  }
  return code;
}

/** Offers the compilers' scripts and WebAssembly, which their packages do not export. */
export function compilers(): Plugin {
  let isBuild = true;
  return {
    name: 'compilers',
    enforce: 'pre',
    configResolved: ({ command }) => void (isBuild = command === 'build'),
    resolveId: (id) => (id.startsWith(PREFIX) ? `\0${id}.js` : undefined),
    load(id) {
      const [, name, wasm] = new RegExp(`^\0${PREFIX}(\\w+)(\\.wasm)?`).exec(id) ?? [];
      if (!name) return undefined;
      if (!wasm) return patched(name as CompilerName);
      const file = BUILDS[name as CompilerName].wasm;
      if (isBuild) {
        const source = readFileSync(pathOf(file));
        const hash = createHash('sha256').update(source).digest('hex').slice(0, 8);
        const fileName = `assets/compiler-${name}-${hash}.wasm`;
        this.emitFile({ type: 'asset', fileName, source });
        return `export default new URL(/* @vite-ignore */ '${TOP}${fileName}', import.meta.url).href;`;
      }
      const address = process.env.VITEST ? pathToFileURL(pathOf(file)).href : `/node_modules/${file}`;
      return `export default ${JSON.stringify(address)};`;
    },
    renderChunk: (code, { fileName }) =>
      code.includes(TOP) ? code.replaceAll(TOP, '../'.repeat(fileName.split('/').length - 1)) : undefined,
  };
}
