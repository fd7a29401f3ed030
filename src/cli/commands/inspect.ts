import type { Command } from 'commander';
import { counted } from '../../core/text';
import { inspect } from '../../engine/probes/inspect/inspect';
import { inspectionReport } from '../../engine/probes/inspect/report';
import { Runner } from '../../engine/runner';
import { withGpu } from '../gpu';
import { sourceNames } from '../sourceNames';
import { addSubjectFlags, jobOf, openSubject, type SubjectFlags } from '../subject';
import { say, showProgress, withProgress } from '../terminal';

export default function addInspect(program: Command): void {
  addSubjectFlags(
    program
      .command('inspect')
      .description('find data races, indices out of bounds, stored NaNs and unwritten outputs')
      .argument('<shader|lab|link|file>'),
  )
    .option('--json', 'print the findings as JSON')
    .option('--strict', 'also exit with 1 if anything was not checked')
    .action(async (target: string, flags: SubjectFlags & { json?: boolean; strict?: boolean }) => {
      const job = await jobOf(await openSubject(target, flags));
      const inspection = await withGpu(({ device }) =>
        withProgress('Inspecting', () => inspect(new Runner(device), job, { onProgress: showProgress })),
      );
      const report = inspectionReport(inspection, (file) => sourceNames.get(file) ?? file);
      const { findings, skipped } = report;
      if (findings.length > 0 || (flags.strict && skipped.length > 0)) process.exitCode = 1;
      if (flags.json) return say(JSON.stringify(report));

      for (const { files, lines, message, advice } of findings) {
        say(`${files[0]}:${lines[0]}: ${message}`);
        if (advice) say(`  ${advice}`);
      }
      for (const sentence of skipped) say(`Not checked: ${sentence}`);
      say(
        findings.length > 0
          ? counted(findings.length, 'finding')
          : `No data race, index out of bounds, stored NaN or unwritten element${skipped.length > 0 ? ' in what was checked' : ''}`,
      );
    });
}
