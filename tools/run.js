// Runs a TypeScript file through Vite, which also resolves the labs' WGSL imports.
import { resolve } from 'node:path';
import { runnerImport } from 'vite';

const [file] = process.argv.splice(2, 1);
await runnerImport(resolve(file));
