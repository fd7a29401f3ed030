import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin, type ViteUserConfig } from 'vitest/config';
import { POLICY } from './src/cli/policy.js';
import { basisTranscoder } from './tools/build/basisTranscoder.js';
import { compilers } from './tools/build/compilers.js';
import { notices } from './tools/build/notices.js';
import { offline } from './tools/build/offline.js';
import { wgslModules } from './tools/build/wgslModules.js';

/** A policy binds only what follows it, so it comes first. The development server needs more, and goes without. */
const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    {
      tag: 'meta',
      attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY },
      injectTo: 'head-prepend',
    },
  ],
};

/** On a busy computer this would warn at every build. */
const checks = { bundlerTimings: false };
/** Draco and glTF-Transform name some of Node's own modules, in code that a browser never runs. */
const NODE_MODULES = /^node:/;
/** Under Node, Draco's loader names this to look for its WebAssembly, which it is handed in any case. */
const define = { __dirname: '"."' };
const { collect, write } = notices();

const site: ViteUserConfig = {
  base: './',
  plugins: [react(), basisTranscoder, compilers(), contentSecurityPolicy, collect(), write, offline],
  worker: {
    format: 'es',
    plugins: () => [basisTranscoder, compilers(), collect()],
    rolldownOptions: { checks, external: NODE_MODULES },
  },
  build: {
    outDir: 'dist/site',
    chunkSizeWarningLimit: 4000,
    rolldownOptions: { checks, external: NODE_MODULES },
  },
  test: {
    include: ['{src,tools}/**/*.test.ts'],
    globalSetup: 'src/testing/softwareDriver.ts',
    // By default one core is left idle, which on two cores is half of them.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
};

/** `npm run test:quick` leaves these out. They need a build, or take over a few seconds. */
const SLOW_TESTS = [
  'src/cli/**',
  'src/labs/*/commands/**',
  'src/labs/*/{detile,motion,refit,surface,vision}.test.ts',
  '**/{*fuzz,faults,find,probes,barriers,temporal,undo,ktx2}.test.ts',
];

const commandLine: ViteUserConfig = {
  plugins: [basisTranscoder, compilers(), collect(), write],
  define,
  // One bundle starts faster than many packages. Dawn loads a binary from its own folder.
  ssr: { noExternal: true, external: ['webgpu'] },
  build: {
    outDir: 'dist/cli',
    ssrEmitAssets: true,
    target: 'node20',
    copyPublicDir: false,
    rolldownOptions: { checks, input: 'src/cli/main.ts', output: { banner: '#!/usr/bin/env node' } },
  },
};

/** The project's own benchmark, which is not in the package. */
const benchmark: ViteUserConfig = {
  ...commandLine,
  plugins: [basisTranscoder, compilers()],
  build: {
    ...commandLine.build,
    outDir: 'dist/bench',
    rolldownOptions: { checks, input: 'tools/bench/main.ts' },
  },
};

/** Runs in a browser as in Node; only `node.js` imports anything from outside. */
const library: ViteUserConfig = {
  plugins: [basisTranscoder, compilers(), collect(), write, wgslModules],
  define,
  build: {
    outDir: 'dist/library',
    minify: false,
    copyPublicDir: false,
    lib: { entry: ['src/library/index.ts', 'src/library/node.ts'], formats: ['es'] },
    rolldownOptions: { checks, external: [NODE_MODULES, 'webgpu'] },
  },
};

const quickTests: ViteUserConfig = { ...site, test: { ...site.test, exclude: SLOW_TESTS } };
const byMode: Partial<Record<string, ViteUserConfig>> = { bench: benchmark, library, quick: quickTests };

export default defineConfig(({ isSsrBuild, mode }) => byMode[mode] ?? (isSsrBuild ? commandLine : site));
