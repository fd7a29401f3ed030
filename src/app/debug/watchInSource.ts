import { InputError } from '../../core/errors';
import type { Job } from '../../core/job';
import { ProgramError } from '../../core/problems';
import type { Span } from '../../core/syntaxTree';
import { generatedFileOf, type TranslationRequest } from '../../core/translation';
import { markWatched } from '../../engine/probes/markWatched';
import type { Watch } from '../../engine/probes/watch';
import { translate } from '../../languages';
import { markWatchedSource, WATCH_FUNCTION } from '../../languages/markWatched';

/** Marks a selection in a file of a program. `request` is present if the program is in another language than WGSL. */
export function markIn(
  text: string,
  file: string,
  selection: Span,
  request?: Pick<TranslationRequest, 'language'>,
): Span & { marked: string } {
  if (!request || file.endsWith('.wgsl')) return markWatched(text, selection);
  return markWatchedSource(text, selection, request.language === 'glsl' || request.language === 'shadertoy');
}

/** The job and the watch as the engine needs them: one in another language's source becomes a watch in its WGSL. */
export async function inWgsl(job: Job, watch: Watch): Promise<[Job, Watch]> {
  const { sources } = job;
  if (!sources.translated || !Object.hasOwn(sources.files, watch.file)) return [job, watch];
  const { request } = sources.translated;
  const { marked } = markIn(sources.files[watch.file].replaceAll('\r\n', '\n'), watch.file, watch, request);
  const { wgsl, origins } = await translate({
    ...request,
    files: { ...sources.files, [watch.file]: marked },
  }).catch((error: unknown) => {
    throw error instanceof ProgramError
      ? new InputError('Select a whole expression that is a number, a vector or a matrix', { cause: error })
      : error;
  });
  const marks = [...wgsl.matchAll(new RegExp(`(?<== )${WATCH_FUNCTION}ed\\b`, 'g'))];
  if (marks.length === 0) throw new InputError('The compiler has left this out, since it never runs');
  if (marks.length > 1)
    throw new InputError('The compiler has made several copies of this; watch one in the generated WGSL');
  const [{ index: start, 0: name }] = marks;
  return [
    { ...job, sources: { ...sources, translated: { wgsl, origins, request } } },
    { ...watch, file: generatedFileOf(sources.main), start, end: start + name.length },
  ];
}
