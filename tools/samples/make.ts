// Writes the samples that public/samples lacks. A released sample never changes, so none is overwritten.
import { existsSync, writeFileSync } from 'node:fs';
import type { Fields } from '../../src/core/field';
import { encodeNpz } from '../../src/formats/npz';
import { labTitles } from '../../src/labs';

const makers = import.meta.glob<{ samples: Record<string, () => Fields | Promise<Fields>> }>(
  ['./*.ts', '!./make.ts', '!./examples.ts'],
  {
    eager: true,
  },
);

for (const lab of Object.keys(labTitles)) {
  for (const [id, make] of Object.entries(makers[`./${lab}.ts`]?.samples ?? {})) {
    const path = `public/samples/${lab}-${id}.npz`;
    if (existsSync(path)) continue;
    writeFileSync(path, encodeNpz(await make()));
    console.log(path);
  }
}
