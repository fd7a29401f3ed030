import { checkedDirectiveLines, type DirectiveLine } from '../../core/directiveLines';
import type { ShaderChoices } from '../../core/document';
import { dtypes, type Dtype } from '../../core/field';
import { placeIn } from '../../core/problems';
import { own } from '../../core/records';
import { languageOfName, type Language } from '../../core/shader';
import { checkSourceLengths, type Sources } from '../../core/sources';
import type { Translation, TranslationRequest } from '../../core/translation';
import type { Binding } from '../../engine/program/variables';
import { translate } from '../../languages';

/** A shader in another language, as the WGSL and the set-up that the rest of the lab reads. */
export interface Translated {
  sources: Sources;
  translation?: Translation;
  fault?: unknown;
}

/** GLSL with a `mainImage` and no workgroup size is Shadertoy's. */
export function languageOf({ main, files }: Sources, chosen?: Language): Language {
  const language = chosen ?? languageOfName(main) ?? 'wgsl';
  const has = (pattern: RegExp) => Object.values(files).some((text) => pattern.test(text));
  return language === 'glsl' && has(/\bmainImage\b/) && !has(/\blocal_size_/) ? 'shadertoy' : language;
}

const NOTHING: Translation = {
  wgsl: '',
  origins: [],
  userNames: {},
  capturedOffsets: {},
  bufferImages: {},
  annotations: {},
  setup: [],
  notes: [],
};

/** While code is half typed, its controls and inputs stay those of the last text that compiled. */
let lastGood: { main: string; translation: Translation } | undefined;

/** The name that a directive is about, as `blur` in `pass blur: 4`. */
const nameIn = (words: string) => /^\w+ (\w+)/.exec(words)?.[1] ?? '';

function outputsIn(lines: DirectiveLine[]): TranslationRequest['outputs'] {
  const outputs = lines.flatMap(({ words }) => {
    const [, name, dtype, sides] = /^(?:output|buffer) (\w+) ?: ?(\w+) ?\[(.+)\]/.exec(words) ?? [];
    if (!name || !Object.hasOwn(dtypes, dtype)) return [];
    const channels = Number(/,.*, ?([1-4]) ?$/.exec(sides)?.[1] ?? 1);
    return [[name, { dtype: dtype as Dtype, channels }]];
  });
  return Object.fromEntries(outputs);
}

/** The directives that a language implies, but for those whose subject the user has a line or a value for. */
function impliedLines(
  { setup, userNames }: Translation,
  written: DirectiveLine[],
  given: string[],
): string[] {
  const subjects = written.map(({ keyword, words }) =>
    keyword === 'pass' ? keyword : `${keyword} ${nameIn(words)}`,
  );
  // GLSL's sampler2D is two variables in WGSL, and a line that names it is meant for the sampler.
  const samplers = Object.entries(userNames).flatMap(([name, userName]) =>
    written.flatMap(({ keyword, words }) =>
      keyword === 'sampler' && nameIn(words) === userName ? words.replace(` ${userName}`, ` ${name}`) : [],
    ),
  );
  subjects.push(
    ...samplers.map((words) => `sampler ${nameIn(words)}`),
    ...given.map((name) => `let ${name}`),
  );
  const isOpen = (words: string) => {
    const [keyword] = words.split(' ');
    return !subjects.includes(keyword) && !subjects.includes(`${keyword} ${nameIn(words)}`);
  };
  return [...samplers, ...setup.filter(isOpen)];
}

/** Never throws. `given` are the names that have a value. */
export async function translateSources(
  sources: Sources,
  choices: ShaderChoices = {},
  given: string[],
): Promise<Translated> {
  const language = languageOf(sources, choices.language);
  if (language === 'wgsl') return { sources };
  const { main, files, defines, setup = [] } = sources;
  let request: Omit<TranslationRequest, 'files'> = { language, main, defines };
  let written: DirectiveLine[] = [];
  let fault: unknown;
  try {
    checkSourceLengths(files);
    written = checkedDirectiveLines(main, files[main], setup);
    const passes = written.flatMap(({ keyword, words }) => (keyword === 'pass' ? nameIn(words) : []));
    const entries = [...new Set([...(choices.entry ? [choices.entry] : []), ...passes])];
    request = { ...request, entries, outputs: outputsIn(written) };
    lastGood = { main, translation: await translate({ ...request, files }) };
  } catch (error) {
    fault = error;
  }
  const translation = lastGood?.main === main ? lastGood.translation : NOTHING;
  const place = placeIn(main, '', 0);
  const implied = impliedLines(translation, written, given).map((words) => ({
    words,
    keyword: words.split(' ')[0],
    place,
    inferred: true,
  }));
  // A `let` holds for the lines after it.
  const [lets, others] = [true, false].map((isLet) =>
    implied.filter(({ keyword }) => (keyword === 'let') === isLet),
  );
  const { wgsl, origins } = translation;
  return {
    sources: { ...sources, setup: [...lets, ...setup, ...others], translated: { wgsl, origins, request } },
    translation,
    fault,
  };
}

/** An image that the WGSL holds in a buffer takes files and gets its size as the storage texture that it stands for. */
export function asWritten(binding: Binding, translation?: Translation): Binding {
  const image = own(translation?.bufferImages ?? {}, binding.name);
  if (!image) return binding;
  const { name, group, place } = binding;
  const format = image.format as GPUTextureFormat;
  const slot = { name, group, place, binding: binding.binding, typeName: `an image of ${format}` };
  return { ...slot, kind: 'storageTexture', view: image.view, format, access: 'read_write' };
}
