// Runs a TypeScript file through Vite, which also resolves the labs' WGSL imports.
import { resolve } from 'node:path';
import { runnerImport } from 'vite';

const [file] = process.argv.splice(2, 1);
const { module } = await runnerImport(resolve('tools/build/basisTranscoder.ts'));
await runnerImport(resolve(file), { plugins: [module.basisTranscoder] });
