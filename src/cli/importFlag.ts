import { importSettingsSchema, parseAs, type ImportSettings } from '../core/document';
import { InputError } from '../core/errors';

const NAMES = Object.keys(importSettingsSchema.entries);

const isJson = (text: string) => text.trimStart().startsWith('{');

function checkSettings(given: Record<string, unknown>): ImportSettings {
  const stray = Object.keys(given).find((name) => !NAMES.includes(name));
  if (stray !== undefined) throw new InputError(`there is no setting "${stray}", only ${NAMES.join(', ')}`);
  // A document keeps a part's number as text, like its name.
  return parseAs(
    importSettingsSchema,
    typeof given.part === 'number' ? { ...given, part: String(given.part) } : given,
  );
}

/** For a file that serves no input, and so has no presets. */
export function parseSettings(text: string): ImportSettings {
  if (!isJson(text)) throw new InputError('it must be a JSON object, such as {"level": 1}');
  return checkSettings(JSON.parse(text));
}

/** Takes a preset's name, or settings as JSON, which may name a preset to start from. */
export function parseImport(text = '{}'): { presetName?: string; given: ImportSettings } {
  if (!isJson(text)) return { presetName: text, given: {} };
  const { preset, ...settings } = JSON.parse(text);
  return { presetName: preset === undefined ? undefined : String(preset), given: checkSettings(settings) };
}
