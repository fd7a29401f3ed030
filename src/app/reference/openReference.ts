import { InputError } from '../../core/errors';
import { codeOfFile } from '../../core/reference/code';
import { checkSourceLengths } from '../../core/sources';
import { loadJob } from '../../labs';
import { takeExpected } from '../compare/openExpected';
import { pageLoader } from '../files/loader';
import { currentLab } from '../labs';
import { dismissNotice } from '../notices';
import { candidatesIn, gatherShader } from '../shader/findShader';
import { readTexts } from '../shader/openDropped';
import { isSourceName } from '../shader/recognise';
import { useDocument } from '../store';
import { setReference } from './actions';

/** Makes files the reference: a shader with those that it includes, or else the expected outputs. */
export async function openReference(files: File[]): Promise<void> {
  dismissNotice();
  const { work } = useDocument.getState();
  const sources = files.filter(({ name }) => isSourceName(name));
  if (sources.length === 0) {
    const expected = await takeExpected(files, await loadJob(work.lab, work.a, pageLoader));
    if (useDocument.getState().work.lab === work.lab) setReference({ expected });
    return;
  }

  const texts = await readTexts(sources);
  const candidates = candidatesIn(texts);
  if (candidates.length !== 1 || sources.length < files.length)
    throw new InputError(
      'A reference is one shader with the files that it includes, or else expected outputs. Choose those files alone',
    );
  // The kernel's own includes serve the reference too, unless it brings others of the same name.
  const shader = gatherShader({ ...work.a.edits, ...texts }, candidates[0]);
  checkSourceLengths(shader.texts);
  if (useDocument.getState().work.lab === work.lab)
    setReference({ code: codeOfFile(currentLab(), work.a, shader), file: candidates[0] });
}
