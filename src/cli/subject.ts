import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import {
  emptyDocument,
  paramsSchema,
  parseAs,
  variants,
  type Document,
  type Variant,
} from '../core/document';
import { blaming } from '../core/errors';
import type { Lab } from '../core/lab';
import { decodeLink, type Link } from '../core/link';
import { parseParam, resolveParams, type Params } from '../core/params';
import { filterValues, own } from '../core/records';
import { describeUnused, withPlayInView } from '../core/resolve';
import { programOf } from '../core/share';
import { decodeArchive, isArchive } from '../formats/archive';
import { labTitles, loadLab } from '../labs';
import { splitAssignment } from './assignment';
import { readUserFile, readUserText, textOf } from './files';
import { addInputs } from './inputs';
import { DiskLoader } from './loader';
import { sourceNames } from './sourceNames';
import { warn } from './terminal';

/** What a command works on: a lab's name or a link, with the flags laid over it. */
export interface Subject {
  /** Of side A. */
  lab: Lab;
  document: Document;
  loader: DiskLoader;
}

export interface SubjectFlags {
  params?: string;
  set?: string[];
  in?: string[];
  import?: string[];
  source?: string;
  variant?: Variant;
}

export const variantOption = (): Option =>
  new Option('--variant <name>', 'the program to run').choices(variants);

/** Collects a flag that may repeat. */
export const gather = (value: string, earlier: string[] = []): string[] => [...earlier, value];

export function addSubjectFlags(command: Command): Command {
  return command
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

export { splitAssignment };

export async function openSubject(target: string, flags: SubjectFlags = {}): Promise<Subject> {
  const loader = new DiskLoader();
  const document = await openDocument(target, loader);
  const side = document.a;
  const { source } = flags;

  const flagged = await flaggedParams(flags);
  side.params = { ...side.params, ...flagged };
  side.variant = flags.variant ?? side.variant;
  if (source !== undefined) {
    const path = programOf(await loadLab(document.lab, side), side);
    side.edits = { ...side.edits, [path]: await readUserText(source) };
    sourceNames.set(path, source);
  }
  // A program may declare its own parameters and inputs, so it is read before they are looked up.
  const lab = await loadLab(document.lab, side);
  const opened = withPlayInView(lab, document);
  if (lab.declaredInCode)
    resolveParams(
      lab.params,
      filterValues(flagged, (_, name) => name in opened.a.params),
    );
  const unused = describeUnused(lab, opened);
  if (unused) warn(unused);
  await addInputs(lab, opened.a, flags, flagged, loader);
  return { lab, document: opened, loader };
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
