import { ProgramError, type Problem } from '../../core/problems';
import type { Translation, TranslationRequest } from '../../core/translation';
import type { Progress } from '../../languages/compilers/download';
import { translateHere } from '../../languages/translate';
import { inSteps, serve } from '../../viewer/workerServer';

const api = {
  /** An error loses its class between threads, so a shader's faults come back as data. */
  async translate(
    request: TranslationRequest,
    progress: Progress,
  ): Promise<Translation | { problems: Problem[] }> {
    let title = '';
    const report = inSteps((share) => progress(title, share));
    try {
      return await translateHere(request, (loading, share) => {
        title = loading;
        report(share);
      });
    } catch (error) {
      if (error instanceof ProgramError) return { problems: error.problems };
      throw error;
    }
  },
};

export type TranslateApi = typeof api;

serve(api);
