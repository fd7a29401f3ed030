import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import {
  emptyDocument,
  paramsSchema,
  parseAs,
  variants,
  type Document,
  type Side,
  type Variant,
} from '../core/document';
import { blaming, InputError } from '../core/errors';
import { specNamed, type CaptureFacts } from '../core/inputs';
import type { Lab } from '../core/lab';
import { decodeLink, type Link } from '../core/link';
import { parseParam, resolveParams, type Params } from '../core/params';
import { filterValues, own } from '../core/records';
import { checkOperation, describeUnused, inputSpecsOf, withPlayInView } from '../core/resolve';
import { programOf } from '../core/share';
import { decodeArchive, isArchive } from '../formats/archive';
import { proposeImport, RAW_BYTES, type Target } from '../formats/importField';
import { presetNamed, withPreset } from '../formats/presets';
import { enlargeTogether, paramsForLab, type Size } from '../formats/renderSize';
import { labTitles, loadLab } from '../labs';
import { readUserFile, readUserText, textOf } from './files';
import { parseImport } from './importFlag';
import { DiskLoader } from './loader';
import { readInputFile } from './sideFiles';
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
    .option('--import <name=preset|json>', "how to read that input's file; may repeat", gather)
    .option('--source <file.wgsl>', "a program to run in place of the lab's")
    .addOption(variantOption());
}

export function splitAssignment(flag: string, text: string): [string, string] {
  const at = text.indexOf('=');
  if (at < 1) throw new InputError(`${flag} takes NAME=VALUE, not "${text}"`);
  return [text.slice(0, at).trim(), text.slice(at + 1)];
}

export async function openSubject(target: string, flags: SubjectFlags = {}): Promise<Subject> {
  const loader = new DiskLoader();
  const document = await openDocument(target, loader);
  const side = document.a;
  const { params, source } = flags;

  const flagged = {
    ...(params !== undefined && (await blaming('--params', () => parseParams(params)))),
    ...Object.fromEntries(
      (flags.set ?? [])
        .map((text) => splitAssignment('--set', text))
        .map(([name, value]) => [name, parseParam(value)]),
    ),
  };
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
  await addInputs(lab, opened.a, flags, loader);
  return { lab, document: opened, loader };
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

async function addInputs(lab: Lab, side: Side, flags: SubjectFlags, loader: DiskLoader): Promise<void> {
  if (flags.in) checkOperation(lab, side);
  const paths = new Map((flags.in ?? []).map((text) => splitAssignment('--in', text)));
  const imports = new Map((flags.import ?? []).map((text) => splitAssignment('--import', text)));
  const stray = [...imports.keys()].find((name) => !paths.has(name));
  if (stray) throw new InputError(`--import ${stray} needs --in ${stray}=FILE`);
  const specs: Record<string, Target> = {
    ...inputSpecsOf(lab, side),
    ...(lab.bundle && { [lab.bundle.name]: RAW_BYTES }),
  };

  const sizes: Record<string, Size> = {};
  const implied: CaptureFacts = {};
  for (const [name, path] of paths) {
    const spec = specNamed(specs, name);
    const bytes = await readInputFile(path);
    const hash = await loader.add(bytes);
    const linked = side.inputs[name];
    // The very file that a link asks for is read as the link says.
    const inherited = linked?.kind === 'file' && linked.hash === hash ? linked.settings : undefined;
    const { presetName, given } = await blaming(`--import ${name}`, () => parseImport(imports.get(name)));
    const proposal = await blaming(path, () => proposeImport(bytes, spec, { ...inherited, ...given }));
    const preset =
      presetName && (await blaming(`--import ${name}`, () => presetNamed(proposal.presets, presetName)));
    const start = inherited ?? proposal.settings;
    const settings = { ...(preset ? withPreset(start, preset) : start), ...given };
    if (preset) Object.assign(implied, preset.facts);
    if (!inherited && (settings.scale || settings.linearDepth))
      warn(`Reading ${name} with ${JSON.stringify(settings)}`);
    // An array of the wrong shape is a mistake to report, and not a capture to enlarge.
    const { picture } = proposal;
    if (picture && (picture.format !== '.npy' || imports.size > 0))
      sizes[name] = [picture.width, picture.height];
    side.inputs[name] = { kind: 'file', name: basename(path), hash, settings };
    side.sample = undefined;
  }
  const enlarged = enlargeTogether(specs, side.inputs, sizes);
  const { capturedWidth, capturedHeight } = enlarged.facts;
  if (capturedWidth) warn(`Enlarging from ${capturedWidth} × ${capturedHeight}`);
  side.inputs = enlarged.inputs;
  side.params = { ...paramsForLab(lab, { ...implied, ...enlarged.facts }), ...side.params };
}
