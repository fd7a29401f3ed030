import type { Command } from 'commander';
import { reportAsMarkdown, reportOnGpu } from '../../engine/adapter/report';
import { dawnApi, withGpu } from '../gpu';

export default function addGpu(program: Command): void {
  program
    .command('gpu')
    .description("report this GPU's float behaviour, features and limits, as Markdown")
    .action(() =>
      withGpu(async (gpu) => {
        const host = `Dawn in Node ${process.version}, ${process.platform} ${process.arch}`;
        console.log(reportAsMarkdown(await reportOnGpu(gpu, dawnApi(), host)));
      }),
    );
}
