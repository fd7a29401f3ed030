import { sideB, type FileRef, type InputRef } from '../../core/document';
import { checkedOutputs, timedOutputs, type Job } from '../../core/job';
import { loadExpected } from '../../core/metrics/expected';
import { loadJob } from '../../labs';
import { takeFile } from '../files/importer';
import { keepFile } from '../files/keptFiles';
import { pageLoader } from '../files/loader';
import { dismissNotice } from '../notices';
import { useDocument } from '../store';
import { setOrigin } from './sideB';

/** Shows the user's files on one side. */
export async function openExpected(files: File[], side: 'a' | 'b'): Promise<void> {
  dismissNotice();
  const { work } = useDocument.getState();
  const job = await loadJob(work.lab, (side === 'b' && sideB(work)) || work.a, pageLoader);
  const expected = await takeExpected(files, job);
  if (useDocument.getState().work.lab === work.lab) setOrigin(side, 'file', expected);
}

/** Each file is for the output that it is named after, or else for the first whose type it has. */
export async function takeExpected(files: File[], job: Job): Promise<Record<string, InputRef>> {
  const expected: Record<string, InputRef> = {};
  for (const file of files) {
    const hash = await takeFile(file);
    const ref: FileRef = { kind: 'file', name: file.name, hash, settings: {} };
    const outputs = [...new Set([...timedOutputs(job), ...checkedOutputs(job)])];
    const named = outputs.filter((name) => file.name.toLowerCase().split('.')[0] === name.toLowerCase());
    const candidates = named.length > 0 ? named : outputs;
    const tries = await Promise.allSettled(
      candidates.map((name) => loadExpected(job, { [name]: ref }, pageLoader)),
    );
    const fitting = candidates.filter((_, index) => tries[index].status === 'fulfilled');
    if (fitting.length === 0) throw (tries[0] as PromiseRejectedResult).reason;
    expected[fitting.find((name) => !(name in expected)) ?? fitting[0]] = ref;
    await keepFile(hash);
  }
  return expected;
}
