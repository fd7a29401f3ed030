import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { FIRST_RULES } from '../core/directiveLines';
import {
  emptyDocument,
  paramsSchema,
  parseAs,
  variants,
  type Document,
  type Variant,
} from '../core/document';
import { blaming, InputError } from '../core/errors';
import { inputNamed } from '../core/inputs';
import type { Job } from '../core/job';
import type { Lab } from '../core/lab';
import { decodeLink, type Link } from '../core/link';
import { parseParam, resolveParams, type Params } from '../core/params';
import { filterValues, omit, own } from '../core/records';
import { describeUnused, inputSpecsOf, resolveSide, withPlayInView } from '../core/resolve';
import { refuseUnknown } from '../core/shader';
import { programOf } from '../core/share';
import { decodeArchive, isArchive } from '../formats/archive';
import { forkTarget, labTitles, loadLab } from '../labs';
import { gather, splitAssignment } from './assignment';
import { readUserFile, readUserText, textOf } from './files';
import { addInputs } from './inputs';
import { DiskLoader } from './loader';
import {
  addShader,
  addShaderChoices,
  addShaderFlags,
  isShader,
  printInferences,
  type ShaderFlags,
} from './shaderFlags';
import { sourceNames } from './sourceNames';
import { warn } from './terminal';

/** What a command works on: a shader, a lab's name or a link, with the flags laid over it. */
export interface Subject {
  /** Of side A. */
  lab: Lab;
  document: Document;
  loader: DiskLoader;
  /** The flags that it has no input or parameter for, if it was opened to allow that. */
  ignored: string[];
}

export interface SubjectFlags extends ShaderFlags {
  params?: string;
  set?: string[];
  in?: string[];
  import?: string[];
  source?: string;
  variant?: Variant;
}

export const variantOption = (): Option =>
  new Option('--variant <name>', 'the program to run').choices(variants);

export function addSubjectFlags(command: Command): Command {
  return addShaderFlags(command)
    .option('--params <json>', 'parameters, as a JSON object')
    .option('--set <name=value>', 'one parameter; may repeat', gather)
    .option('--in <name=file>', 'an input; may repeat', gather)
    .option(
      '--import <name=preset|json>',
      "how to read that input's file, or an engine's name alone; may repeat",
      gather,
    )
    .option('--source <file.wgsl>', "a program to run in place of the lab's")
    .addOption(variantOption());
}

/** With `lenient`, a shader leaves out the inputs and values that it has no name for, in place of refusing them. */
export async function openSubject(
  target: string,
  flags: SubjectFlags = {},
  lenient = false,
): Promise<Subject> {
  const loader = new DiskLoader();
  const ofShader = isShader(target, flags);
  const document = ofShader ? emptyDocument(forkTarget) : await openDocument(target, loader);
  const side = document.a;
  const { source } = flags;
  if (ofShader && source !== undefined)
    throw new InputError(`--source replaces a lab's program, and ${target} is a program itself`);
  if (ofShader) await addShader(side, target, flags);
  else if (flags.include)
    throw new InputError("--include is for a shader's file; a lab or a link has all its files");

  const flagged = await flaggedParams(flags);
  side.params = { ...side.params, ...flagged };
  side.variant = flags.variant ?? side.variant;
  if (source !== undefined) {
    const path = programOf(await loadLab(document.lab, side), side);
    side.edits = { ...side.edits, [path]: await readUserText(source) };
    sourceNames.set(path, source);
    // New code does not follow the rules that a link's older code did.
    side.shader &&= { ...side.shader, setup: side.shader.setup?.replace(FIRST_RULES, '') };
  }
  await addShaderChoices(side, flags);
  // A program may declare its own parameters and inputs, so it is read before they are looked up.
  const lab = await loadLab(document.lab, side);
  const opened = withPlayInView(lab, document);
  if (!lab.declaredInCode) {
    if (flags.entry ?? flags.language)
      throw new InputError(`--entry and --language are for a shader, and not the ${lab.id} lab`);
    await addInputs(lab, opened.a, flags, flagged, loader);
    return { lab, document: opened, loader, ignored: [] };
  }

  // A fault in the code is the reason why it lacks a name, so that is reported first.
  if (lab.fault) throw lab.fault;
  const strayParams = lenient ? Object.keys(flagged).filter((name) => !Object.hasOwn(lab.params, name)) : [];
  opened.a.params = omit(opened.a.params, ...strayParams);
  const asked = filterValues(flagged, (_, name) => name in opened.a.params);
  if (ofShader) refuseUnknown(target, 'value', Object.keys(asked), Object.keys(omit(lab.params, 'template')));
  resolveParams(lab.params, asked);
  const unused = describeUnused(lab, opened);
  if (unused) warn(unused);

  const inputs = Object.keys(inputSpecsOf(lab, opened.a));
  const strayInputs = lenient ? (flags.in ?? []).map(nameIn).filter((name) => !inputNamed(name, inputs)) : [];
  const variables = (flags.in ?? []).map(nameIn).map((name) => inputNamed(name, inputs) ?? name);
  if (ofShader && !lenient) refuseUnknown(target, 'variable', variables, inputs);
  const forInputs = (assignments?: string[]) =>
    assignments
      ?.filter((text) => !strayInputs.includes(nameIn(text)))
      .map((text) => text.replace(nameIn(text), (name) => inputNamed(name, inputs) ?? name));
  await addInputs(
    lab,
    opened.a,
    { in: forInputs(flags.in), import: forInputs(flags.import) },
    flagged,
    loader,
  );
  const ignored = [
    ...strayParams.map((name) => `--set ${name}`),
    ...strayInputs.map((name) => `--in ${name}`),
  ];
  return { lab, document: opened, loader, ignored };
}

function nameIn(assignment: string): string {
  return assignment.split('=')[0].trim();
}

/** Loads and checks side A, and says what was inferred about a user's code. */
export async function jobOf({ lab, document, loader }: Subject): Promise<Job> {
  const job = await resolveSide(lab, document.a, loader);
  if (job.sources.edited) printInferences(lab.setup?.(job) ?? []);
  const doubt = lab.doubt?.(job);
  if (doubt) warn(doubt);
  return job;
}

/** What `--params` and then `--set` give. Nothing is checked against a lab yet. */
export async function flaggedParams({
  params,
  set = [],
}: Pick<SubjectFlags, 'params' | 'set'>): Promise<Params> {
  return {
    ...(params !== undefined && (await blaming('--params', () => parseParams(params)))),
    ...Object.fromEntries(
      set.map((text) => splitAssignment('--set', text)).map(([name, value]) => [name, parseParam(value)]),
    ),
  };
}

function parseParams(json: string): Params {
  if (!json.trimStart().startsWith('{')) throw new Error('it must be a JSON object, such as {"width": 64}');
  return parseAs(paramsSchema, JSON.parse(json));
}

async function openDocument(target: string, loader: DiskLoader): Promise<Document> {
  const isLink = target.includes('#/');
  if (!isLink && (own(labTitles, target) || (/^\w+$/.test(target) && !existsSync(target))))
    return emptyDocument(target);
  const { document, files } = isLink ? decodeLink(target) : await readLink(target);
  await Promise.all(files.map((content) => loader.add(content)));
  return document;
}

/** A `.texelscope` file, or text that holds a link. */
async function readLink(path: string): Promise<Link> {
  const bytes = await readUserFile(path);
  if (isArchive(bytes)) return blaming(path, () => decodeArchive(bytes));
  const text = await textOf(path, bytes);
  return blaming(path, () => decodeLink(text));
}
