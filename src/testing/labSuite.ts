import { existsSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { readCases, runCase } from '../cli/cases';
import { DiskLoader } from '../cli/loader';
import { solveOnCpu } from '../cli/solver';
import { sideB, variants } from '../core/document';
import { presetDocument } from '../core/presetDocument';
import type { Lab } from '../core/lab';
import { resolveSide } from '../core/resolve';
import type { TestGpu } from './gpu';

/** What every lab must pass: any conformance cases three ways, and each preset against the reference. */
export async function describeLab(lab: Lab, gpu: TestGpu, folders = [lab.id]): Promise<void> {
  const paths = folders.map((folder) => `vectors/${folder}/cases.json`).filter((path) => existsSync(path));
  const cases = (await Promise.all(paths.map((path) => readCases(path)))).flat();

  describe.each(cases.length > 0 ? (['reference', ...variants] as const) : [])(
    'conformance cases, %s',
    (way) => {
      it.each(cases.map((entry) => [entry.name, entry] as const))('%s', async (_, entry) => {
        expect(
          await (way === 'reference' ? runCase(entry, solveOnCpu) : runCase(entry, gpu.solve, way)),
        ).toEqual([]);
      });
    },
  );

  it.each(lab.presets.map((preset) => [preset.id, preset] as const))(
    'preset %s matches the reference',
    async (_, preset) => {
      const document = presetDocument(lab.id, preset);
      for (const side of [document.a, sideB(document)]) {
        if (side) await gpu.expectMatchesReference(await resolveSide(lab, side, new DiskLoader()));
      }
    },
  );
}
