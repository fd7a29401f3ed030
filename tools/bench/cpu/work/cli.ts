import { execFileSync } from 'node:child_process';
import { rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { allMatch } from '../../../../src/core/compare';
import { cpuWork, type CpuBenchmark } from '../benchmark';
import { emptyDocument } from '../../../../src/core/document';
import { checkedOutputs, compareOutputs, referencedOutputs, referenceOf } from '../../../../src/core/job';
import { encodeLink } from '../../../../src/core/link';
import type { Params } from '../../../../src/core/params';
import { awaitValues } from '../../../../src/core/records';
import { resolveSide } from '../../../../src/core/resolve';
import {
  BENCHMARK_FILES,
  canMake,
  hasOiiotool,
  holdsPicture,
  makeFile,
  scratchFolder,
  sizeAt,
  type BenchmarkFile,
} from '../files';
import { importPlanes } from '../../../../src/formats/importField';
import { labTitles, loadLab } from '../../../../src/labs';
import { readArray } from '../../../../src/cli/cases';
import { readUserFile } from '../../../../src/cli/files';
import { openSubject } from '../../../../src/cli/subject';
import { BUILT_CLI } from '../../builtCli';

// Whole commands, start-up included.

const texelscope = (...args: string[]) =>
  execFileSync(process.execPath, [BUILT_CLI, ...args], { stdio: 'pipe' });

/** To an uncompressed TIFF, which both programs write quickly. */
function converting(file: BenchmarkFile): CpuBenchmark {
  return {
    name: `convert ${file.name}`,
    async at(scale) {
      const [from, to] = [`from.${file.extension}`, 'to.tif'].map((name) => join(scratchFolder(), name));
      writeFileSync(from, await makeFile(file, scale));
      const options = ['--attrib', 'tiff:half', '1', '--compression', 'none'];
      const theirs = () => execFileSync('oiiotool', ['--threads', '1', from, ...options, '-o', to]);
      return cpuWork({
        size: sizeAt(scale),
        spawns: true,
        run: () => texelscope('convert', from, to),
        check: async () => holdsPicture(await importPlanes(await readUserFile(to), {}), file, scale),
        peer: { name: 'oiiotool', prepare: async () => (hasOiiotool() ? theirs : undefined) },
      });
    },
  };
}

/** A lab's first preset, which is the same at either scale. */
function running(id: string, flags: string[]): CpuBenchmark {
  return {
    name: ['run', id, ...flags].join(' '),
    async at() {
      const [{ sample, params }] = (await loadLab(id)).presets;
      const empty = emptyDocument(id);
      const link = encodeLink({
        document: { ...empty, a: { ...empty.a, sample, params: { ...params } as Params } },
        files: [],
      });
      const { lab, document, loader } = await openSubject(link);
      const job = await resolveSide(lab, document.a, loader);
      const out = join(scratchFolder(), 'outputs');
      rmSync(out, { recursive: true, force: true });
      const check = async () => {
        const files = checkedOutputs(job).map((name) => [name, readArray(join(out, `${name}.npy`))] as const);
        return allMatch(
          compareOutputs(lab, job, await awaitValues(Object.fromEntries(files)), await referenceOf(job)),
        );
      };
      return cpuWork({
        size: 'sample',
        spawns: true,
        run: () => texelscope('run', link, ...flags, '--out', out),
        check: referencedOutputs(job).length > 0 ? check : undefined,
      });
    },
  };
}

const CONVERTED = [
  'OpenEXR ZIP',
  'OpenEXR PIZ',
  'OpenEXR DWAA',
  'PNG',
  'JPEG',
  'TIFF LZW',
  'DDS BC7',
  'Radiance HDR',
];
const labs = await Promise.all(Object.keys(labTitles).map((id) => loadLab(id)));

export const cpu: CpuBenchmark[] = [
  ...labs.flatMap((lab) => (lab.reference ? [[], ['--cpu']] : [[]]).map((flags) => running(lab.id, flags))),
  ...BENCHMARK_FILES.filter((file) => CONVERTED.includes(file.name) && canMake(file)).map(converting),
];
