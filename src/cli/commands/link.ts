import type { Command } from 'commander';
import { InputError } from '../../core/errors';
import { checkAnswerable } from '../../core/reference/rule';
import { describeFiles } from '../../core/share';
import { trimmedLink } from '../../formats/trim';
import { loadLabs } from '../../labs';
import {
  addReferenceFlags,
  kernelOf,
  loadersOf,
  openWithReference,
  toleranceOf,
  type ReferenceFlags,
} from '../referenceFlags';
import { addSubjectFlags, type SubjectFlags } from '../subject';
import { say, warn } from '../terminal';
import { DEFAULT_PORT } from './serve';

export default function addLink(program: Command): void {
  const command = program.command('link').description('print a link').argument('<shader|lab|link|file>');
  addReferenceFlags(addSubjectFlags(command))
    .option('--base <url>', 'where the page is served', `http://127.0.0.1:${DEFAULT_PORT}/`)
    .action(async (target: string, flags: SubjectFlags & ReferenceFlags & { base: string }) => {
      const subject = await openWithReference(target, flags);
      const { document, loader } = subject;
      // A link that would not open is refused here, by the parameter at fault.
      const kernel = await kernelOf(subject);
      if (document.reference) await checkAnswerable(kernel, document.reference, loadersOf(subject));
      else if (toleranceOf(flags)) throw new InputError('A link keeps a tolerance only with a --reference');
      const shared = await trimmedLink(await loadLabs(document), document, (hash) => loader.get(hash));
      const note = describeFiles(shared);
      if (note) warn(note);
      say(flags.base + shared.fragment);
    });
}
