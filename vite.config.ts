import react from '@vitejs/plugin-react';
import { defineConfig } from 'vitest/config';

// `vite build` makes the site; `vite build --ssr` makes the command line from the same sources.
export default defineConfig(({ isSsrBuild }) => ({
  base: './',
  plugins: [react()],
  worker: { format: 'es' },
  // One bundle starts faster than many packages. These two load binaries from their own folders.
  ssr: isSsrBuild ? { noExternal: true, external: ['webgpu', 'exrs'] } : {},
  build: isSsrBuild
    ? {
        outDir: 'dist/cli',
        target: 'node20',
        copyPublicDir: false,
        rolldownOptions: { input: 'src/cli/main.ts', output: { banner: '#!/usr/bin/env node' } },
      }
    : { outDir: 'dist/site', chunkSizeWarningLimit: 4000 },
  test: {
    include: ['src/**/*.test.ts'],
    globalSetup: 'src/testing/softwareDriver.ts',
    testTimeout: 120_000,
    hookTimeout: 120_000,
  },
}));
