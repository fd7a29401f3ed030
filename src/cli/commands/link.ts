import type { Command } from 'commander';
import { describeFiles } from '../../core/share';
import { trimmedLink } from '../../formats/trim';
import { loadLabs } from '../../labs';
import { addSubjectFlags, jobOf, openSubject, type SubjectFlags } from '../subject';
import { say, warn } from '../terminal';
import { DEFAULT_PORT } from './serve';

export default function addLink(program: Command): void {
  addSubjectFlags(program.command('link').description('print a link').argument('<shader|lab|link|file>'))
    .option('--base <url>', 'where the page is served', `http://127.0.0.1:${DEFAULT_PORT}/`)
    .action(async (target: string, flags: SubjectFlags & { base: string }) => {
      const subject = await openSubject(target, flags);
      const { document, loader } = subject;
      // A link that would not open is refused here, by the parameter at fault.
      await jobOf(subject);
      const shared = await trimmedLink(await loadLabs(document), document, (hash) => loader.get(hash));
      const note = describeFiles(shared);
      if (note) warn(note);
      say(flags.base + shared.fragment);
    });
}
