import { alike, memo } from '../core/memo';
import { ProgramError } from '../core/problems';
import type { Translation, TranslationRequest } from '../core/translation';

export type Translator = (request: TranslationRequest) => Promise<Translation>;

/** The site leaves the compilers out of its own scripts, and brings a worker instead. */
let translator: Translator | undefined =
  import.meta.env.SSR || import.meta.env.MODE === 'library'
    ? async (request) => (await import('./translate')).translateHere(request)
    : undefined;

export function setTranslator(translate: Translator): void {
  translator = translate;
}

const slotFor = memo((_request: TranslationRequest): { result?: Promise<Translation> } => ({}), 6, alike);

/** Turns a shader into WGSL, or rejects with a ProgramError at the user's lines. The same request gives the same object. */
export function translate(request: TranslationRequest): Promise<Translation> {
  const slot = slotFor(request);
  return (slot.result ??= translator!(request).catch((error: unknown) => {
    // A compiler that could not be loaded is tried again.
    if (!(error instanceof ProgramError)) slot.result = undefined;
    throw error;
  }));
}
