import { existsSync } from 'node:fs';
import { basename } from 'node:path';
import { Option, type Command } from 'commander';
import {
  emptyDocument,
  importSettingsSchema,
  paramsSchema,
  parseAs,
  variants,
  type Document,
  type Side,
  type Variant,
} from '../core/document';
import { blaming, InputError } from '../core/errors';
import type { Lab } from '../core/lab';
import { decodeLink } from '../core/link';
import { parseParam } from '../core/params';
import { own } from '../core/records';
import { checkOperation, inputSpecsOf } from '../core/resolve';
import { programOf } from '../core/share';
import { proposeImport, RAW_BYTES, type Target } from '../formats/importField';
import { labTitles, loadLab } from '../labs';
import { readUserFile, readUserText } from './files';
import { DiskLoader } from './loader';

/** What a command works on: a lab's name or a link, with the flags laid over it. */
export interface Subject {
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

export function addSubjectFlags(command: Command): Command {
  const gather = (value: string, earlier: string[] = []) => [...earlier, value];
  return command
    .option('--params <json>', 'parameters, as a JSON object')
    .option('--set <name=value>', 'one parameter; may repeat', gather)
    .option('--in <name=file>', 'an input; may repeat', gather)
    .option('--import <name=json>', "settings for reading that input's file; may repeat", gather)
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
  const lab = await loadLab(document.lab);
  const side = document.a;
  const { params, source } = flags;

  side.params = {
    ...side.params,
    ...(params !== undefined && (await blaming('--params', () => parseAs(paramsSchema, JSON.parse(params))))),
    ...Object.fromEntries(
      (flags.set ?? [])
        .map((text) => splitAssignment('--set', text))
        .map(([name, value]) => [name, parseParam(value)]),
    ),
  };
  side.variant = flags.variant ?? side.variant;
  await addInputs(lab, side, flags, loader);
  if (source !== undefined) {
    side.edits[programOf(lab, side)] = await readUserText(source);
  }
  return { lab, document, loader };
}

async function openDocument(target: string, loader: DiskLoader): Promise<Document> {
  const isLink = target.includes('#/');
  if (!isLink && (own(labTitles, target) || (/^\w+$/.test(target) && !existsSync(target))))
    return emptyDocument(target);
  const text = isLink ? target : await readUserText(target);
  const { document, files } = isLink ? decodeLink(text) : await blaming(target, () => decodeLink(text));
  await Promise.all(files.map((bytes) => loader.add(bytes)));
  return document;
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

  for (const [name, path] of paths) {
    const spec = own(specs, name);
    if (!spec)
      throw new InputError(
        `There is no input "${name}"; this operation takes ${Object.keys(specs).join(', ')}`,
      );
    const bytes = await readUserFile(path);
    const hash = await loader.add(bytes);
    const linked = side.inputs[name];
    // The very file that a link asks for is read as the link says.
    const inherited = linked?.kind === 'file' && linked.hash === hash ? linked.settings : undefined;
    const given = await blaming(`--import ${name}`, () =>
      parseAs(importSettingsSchema, JSON.parse(imports.get(name) ?? '{}')),
    );
    const settings = inherited
      ? { ...inherited, ...given }
      : (await blaming(path, () => proposeImport(bytes, spec, given))).settings;
    if (!inherited && (settings.scale || settings.linearDepth))
      console.error(`Reading ${name} with ${JSON.stringify(settings)}`);
    side.inputs[name] = { kind: 'file', name: basename(path), hash, settings };
    side.sample = undefined;
  }
}
