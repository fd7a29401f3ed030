import type { Command } from 'commander';
import { resolveSide } from '../../core/resolve';
import { shareDocument } from '../../core/share';
import { loadLabs } from '../../labs';
import { addSubjectFlags, openSubject, type SubjectFlags } from '../subject';
import { say, warn } from '../terminal';
import { DEFAULT_PORT } from './serve';

export default function addLink(program: Command): void {
  addSubjectFlags(program.command('link').description('print a link').argument('<lab|link|file>'))
    .option('--base <url>', 'where the page is served', `http://127.0.0.1:${DEFAULT_PORT}/`)
    .action(async (target: string, flags: SubjectFlags & { base: string }) => {
      const { lab, document, loader } = await openSubject(target, flags);
      // A link that would not open is refused here, by the parameter at fault.
      await resolveSide(lab, document.a, loader);
      const { fragment, leftBehind } = shareDocument(await loadLabs(document), document, (hash) =>
        loader.get(hash),
      );
      for (const name of leftBehind) warn(`${name} is too large to travel in the link; send it along`);
      say(flags.base + fragment);
    });
}
