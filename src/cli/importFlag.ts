import { importSettingsSchema, parseAs, type ImportSettings } from '../core/document';
import { blaming, InputError } from '../core/errors';
import { ENGINE_NAMES } from '../formats/presets';
import { splitAssignment } from './assignment';

const NAMES = Object.keys(importSettingsSchema.entries);

const isJson = (text: string) => text.trimStart().startsWith('{');

function checkSettings(given: Record<string, unknown>, names = NAMES): ImportSettings {
  const stray = Object.keys(given).find((name) => !names.includes(name));
  if (stray !== undefined) throw new InputError(`there is no setting "${stray}", only ${names.join(', ')}`);
  // A document keeps a part's number as text, like its name.
  return parseAs(
    importSettingsSchema,
    typeof given.part === 'number' ? { ...given, part: String(given.part) } : given,
  );
}

/** For a file that serves no input, and so has no presets. */
export function parseSettings(text: string): ImportSettings {
  if (!isJson(text)) throw new InputError('it must be a JSON object, such as {"level": 1}');
  return checkSettings(
    JSON.parse(text),
    NAMES.filter((name) => name !== 'preset'),
  );
}

/** Takes a preset's name, or settings as JSON, which may name a preset to start from. */
function parseImport(text: string): ImportSettings {
  const given = isJson(text) ? checkSettings(JSON.parse(text)) : { preset: text };
  return given.preset === undefined ? given : { ...given, preset: given.preset.trim().toLowerCase() };
}

/** Each `--import` is for one input, as NAME=VALUE, or is the engine that all the frame's files come from. */
export async function parseImportFlags(
  texts: string[],
): Promise<{ engine?: string; imports: Map<string, ImportSettings> }> {
  let engine;
  const imports = new Map<string, ImportSettings>();
  for (const text of texts) {
    const word = text.trim().toLowerCase();
    if (ENGINE_NAMES.includes(word)) engine = word;
    else if (!text.includes('='))
      throw new InputError(`--import takes NAME=VALUE or one of ${ENGINE_NAMES.join(', ')}, not "${text}"`);
    else {
      const [name, value] = splitAssignment('--import', text);
      imports.set(name, await blaming(`--import ${name}`, () => parseImport(value)));
    }
  }
  return { engine, imports };
}
