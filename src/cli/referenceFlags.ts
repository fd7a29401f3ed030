import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { InvalidArgumentError, type Command } from 'commander';
import { emptyDocument, type InputRef, type Reference, type Tolerance } from '../core/document';
import { InputError } from '../core/errors';
import { codeOfFile } from '../core/reference/code';
import type { Kernel, Loaders } from '../core/reference/referenceJob';
import { languageOfName } from '../core/shader';
import { loadLab } from '../labs';
import { gather, splitAssignment } from './assignment';
import { readUserFile } from './files';
import type { DiskLoader } from './loader';
import { divide } from './pair';
import { readShaderFiles } from './shaderFiles';
import { addShaderChoices, isShader } from './shaderFlags';
import { jobOf, openSubject, type Subject, type SubjectFlags } from './subject';

export interface ReferenceFlags {
  reference?: string[];
  exact?: boolean;
  maxUlp?: number;
  maxAbs?: number;
}

export function addReferenceFlags(command: Command): Command {
  const bound = (text: string) => {
    if (text.trim() !== '' && Number.isFinite(Number(text)) && Number(text) >= 0) return Number(text);
    throw new InvalidArgumentError('It must be a number, 0 or more.');
  };
  return command
    .option(
      '--reference <shader|entry|output=file>',
      'your own reference: a shader, another entry point (NAME, or "NAME: X, Y" workgroups), or a file for an output (may repeat)',
      gather,
    )
    .option('--exact', "demand equal bits, in place of the lab's allowance for rounding")
    .option('--max-ulp <n>', "allow this many ULP, in place of the lab's allowance", bound)
    .option('--max-abs <x>', "allow this absolute error, in place of the lab's allowance", bound);
}

export function toleranceOf({ exact, maxUlp, maxAbs }: ReferenceFlags): Tolerance | undefined {
  const bounded = maxUlp !== undefined || maxAbs !== undefined;
  if (exact && bounded) throw new InputError('--exact cannot go with --max-ulp or --max-abs');
  return exact || bounded ? { maxUlp, maxAbs } : undefined;
}

export function namesOutput(text: string): boolean {
  return /^\w+=/.test(text) && !existsSync(text);
}

/** Reads the files of `OUTPUT=FILE` arguments. */
export async function expectedRefs(
  flag: string,
  assignments: string[],
  loader: DiskLoader,
): Promise<Record<string, InputRef>> {
  const refs: Record<string, InputRef> = {};
  for (const [output, path] of assignments.map((text) => splitAssignment(flag, text))) {
    const hash = await loader.add(await readUserFile(path));
    refs[output] = { kind: 'file', name: basename(path), hash, settings: {} };
  }
  return refs;
}

/** Opens a subject with the reference and the tolerance that the flags name, in place of any that its link has. */
export async function openWithReference(
  target: string,
  flags: SubjectFlags & ReferenceFlags,
): Promise<Subject> {
  const { reference: named = [] } = flags;
  const file =
    named.length === 1 && !namesOutput(named[0]) && isShader(named[0], flags) ? named[0] : undefined;
  const [forKernel, forFile] =
    file && isShader(target, flags) ? await divide(target, file, flags) : [flags, {}];
  const subject = await openSubject(target, forKernel);
  const { document } = subject;
  const reference = file
    ? await referenceInFile(subject, file, { ...flags, setup: undefined, entry: undefined, ...forFile })
    : named.length > 0
      ? await otherReference(named, subject.loader)
      : document.reference;
  const tolerance = toleranceOf(flags) ?? reference?.tolerance;
  return { ...subject, document: { ...document, reference: reference && { ...reference, tolerance } } };
}

async function referenceInFile(
  { lab, document }: Subject,
  path: string,
  flags: SubjectFlags,
): Promise<Reference> {
  const language = languageOfName(path) ?? flags.language!;
  const code = codeOfFile(lab, document.a, await readShaderFiles(path, flags.include ?? [], language));
  const side = { ...emptyDocument('').a, ...code };
  await addShaderChoices(side, { ...flags, language: languageOfName(path) ? undefined : language });
  return { code: { ...code, shader: side.shader }, file: basename(path) };
}

async function otherReference(named: string[], loader: DiskLoader): Promise<Reference> {
  if (named.every(namesOutput)) return { expected: await expectedRefs('--reference', named, loader) };
  const [, entry, workgroups] = /^(\p{ID_Continue}+)(?: ?: *(\S.*))?$/u.exec(named[0].trim()) ?? [];
  if (entry && named.length === 1) return { entry, workgroups };
  throw new InputError(
    `--reference takes one shader or entry point, or else any number of OUTPUT=FILE; it got ${named.join(' and ')}`,
  );
}

export async function kernelOf(subject: Subject): Promise<Kernel> {
  return { labId: subject.document.lab, side: subject.document.a, job: await jobOf(subject) };
}

export function loadersOf({ loader }: Subject): Loaders {
  return { loader, loadLab };
}
