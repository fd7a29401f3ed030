import { readdir, stat } from 'node:fs/promises';
import { join, parse } from 'node:path';
import type { RealBenchmarks, RealData } from '../../core/benchmark';
import { InputError } from '../../core/errors';
import { own } from '../../core/records';
import { loadSide } from '../../core/resolve';
import { labTitles } from '../../labs';
import { fileFailure } from '../files';
import { openSubject } from '../subject';

/** One of a lab's samples, or else files, each given as for `--in`. */
export interface DataSource {
  name: string;
  files?: string[];
}

async function namesIn(folder: string): Promise<string[]> {
  const names = await readdir(folder).catch((cause: unknown) => {
    throw fileFailure(folder, cause);
  });
  return names.filter((name) => !name.startsWith('.')).sort();
}

/** A file is the lab's main input. A folder holds several inputs, each in a file named after it. */
async function sourceAt(path: string, mainInput: string): Promise<DataSource> {
  const name = parse(path).base;
  if (!(await stat(path)).isDirectory()) return { name, files: [`${mainInput}=${path}`] };
  const files = (await namesIn(path)).map((file) => `${parse(file).name}=${join(path, file)}`);
  if (files.length === 0) throw new InputError(`${path} is empty; it should hold a file for each input`);
  return { name, files };
}

/** What lies in FOLDER/LAB or, if there is no such folder, the lab's samples. */
export async function findSources(lab: string, real: RealBenchmarks, folder?: string): Promise<DataSource[]> {
  const samples = real.samples.map((name) => ({ name }));
  if (folder === undefined) return samples;
  const labs = (await namesIn(folder)).filter((name) => own(labTitles, name));
  if (labs.length === 0) throw new InputError(`${folder} has no folder named after a lab, such as ${lab}`);
  if (!labs.includes(lab)) return samples;
  const names = await namesIn(join(folder, lab));
  return Promise.all(names.map((name) => sourceAt(join(folder, lab, name), real.input)));
}

export async function readSource(id: string, real: RealBenchmarks, source: DataSource): Promise<RealData> {
  const flags = { params: JSON.stringify(real.params ?? {}), in: source.files };
  const { lab, document, loader } = await openSubject(id, flags);
  return loadSide(lab, source.files ? document.a : { ...document.a, sample: source.name }, loader);
}
