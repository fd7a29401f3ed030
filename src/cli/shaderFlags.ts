import { existsSync } from 'node:fs';
import { Option, type Command } from 'commander';
import { parseDefines } from '../core/defines';
import type { Side } from '../core/document';
import { languageOfName, languages, SETUP_FILE, type Language, type SetupRow } from '../core/shader';
import { gather } from './assignment';
import { readUserText } from './files';
import { readShaderFiles } from './shaderFiles';
import { sourceNames } from './sourceNames';
import { warn } from './terminal';

export interface ShaderFlags {
  setup?: string[];
  entry?: string;
  define?: string[];
  include?: string[];
  language?: Language;
}

export function addShaderFlags(command: Command): Command {
  return command
    .option(
      '--setup <directive|file>',
      'one directive without its //!, or a file of them; may repeat',
      gather,
    )
    .option('--entry <name>', 'the entry point to run, if there is no pass directive')
    .option('--define <name[=value]>', 'an @if flag or a macro; may repeat', gather)
    .option('--include <dir>', 'another folder in which to find imports and includes; may repeat', gather)
    .addOption(
      new Option('--language <name>', "the shader's language, if its file's name does not tell").choices(
        languages,
      ),
    );
}

/** Whether a command's argument is a shader's file, and not a lab, a link or a saved document. */
export function isShader(target: string, { language }: ShaderFlags = {}): boolean {
  if (target.includes('#/') && !existsSync(target)) return false;
  return languageOfName(target) !== undefined || (language !== undefined && existsSync(target));
}

/** Puts a shader's file, and all that it includes, in a side. */
export async function addShader(side: Side, path: string, flags: ShaderFlags): Promise<void> {
  const { main, texts, paths } = await readShaderFiles(
    path,
    flags.include ?? [],
    flags.language ?? languageOfName(path)!,
  );
  side.edits = texts;
  side.shader = { main };
  for (const [key, onDisk] of Object.entries(paths)) sourceNames.set(key, onDisk);
}

/** A directive has several words, and "end" is the only one that has not. Anything else names a file. */
function isSetupFile(text: string): boolean {
  return text !== 'end' && (existsSync(text) || !/\s/.test(text.trim()));
}

/** The directives of `--setup`, each file's in its place. */
export async function readSetupFlags(setup: string[] = []): Promise<string[]> {
  sourceNames.set(SETUP_FILE, setup.length === 1 && isSetupFile(setup[0]) ? setup[0] : '--setup');
  const texts = await Promise.all(setup.map(async (text) => (isSetupFile(text) ? readUserText(text) : text)));
  return texts.flatMap((text) => text.trimEnd().split(/\r?\n/));
}

/** Lays the flags over what the side says of its shader. */
export async function addShaderChoices(
  side: Side,
  { setup, entry, define, language }: ShaderFlags,
): Promise<void> {
  const lines = await readSetupFlags(setup);
  const chosen = {
    ...(lines.length > 0 && { setup: [side.shader?.setup ?? [], lines].flat().join('\n') }),
    ...(define && { defines: { ...side.shader?.defines, ...parseDefines(define, '--define') } }),
    ...(entry !== undefined && { entry }),
    ...(language && { language }),
  };
  if (Object.keys(chosen).length > 0) side.shader = { ...side.shader, ...chosen };
}

/** Says on stderr all that was inferred, and every value that was left at its default. */
export function printInferences(rows: SetupRow[]): void {
  for (const { kind, name, origin, text } of rows) {
    if (origin !== 'inferred' && origin !== 'default') continue;
    warn(
      kind === 'note'
        ? `Note: ${text}`
        : `${origin === 'inferred' ? 'Inferred' : 'Default'} ${kind} ${name}: ${text}`,
    );
  }
}
