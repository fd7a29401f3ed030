import react from '@vitejs/plugin-react';
import { defineConfig, type Plugin } from 'vitest/config';
import { codeSplitting } from './tools/chunks.js';

// No eval and no other origin: a link cannot run script, and the user's data has nowhere to go.
// Monaco needs inline styles, and the decoders WebAssembly. The development server needs more, so it goes without.
const POLICY =
  "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'; style-src 'self' 'unsafe-inline'; img-src 'self' data: blob:; object-src 'none'; base-uri 'none'; form-action 'none'";

const contentSecurityPolicy: Plugin = {
  name: 'content-security-policy',
  apply: 'build',
  transformIndexHtml: () => [
    { tag: 'meta', attrs: { 'http-equiv': 'Content-Security-Policy', content: POLICY } },
  ],
};

// `vite build` makes the site; `vite build --ssr` makes the command line from the same sources.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react(), contentSecurityPolicy],
  worker: { format: 'es' },
  // One bundle starts faster than many packages. Dawn loads a binary from its own folder.
  ssr: isSsrBuild ? { noExternal: true, external: ['webgpu'] } : {},
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        target: 'node20',
        copyPublicDir: false,
        rolldownOptions: { input: 'src/cli/main.ts', output: { banner: '#!/usr/bin/env node' } },
      }
    : { outDir: 'dist/site', chunkSizeWarningLimit: 4000, rolldownOptions: { output: { codeSplitting } } },
  test: {
    include: ['src/**/*.test.ts'],
    globalSetup: 'src/testing/softwareDriver.ts',
    // By default one core is left idle, which on two cores is half of them.
    maxWorkers: '100%',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
