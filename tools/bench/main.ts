// `npm run bench`: all that `texelscope bench` times, and then the work of the CPU and of the page.

import { cpus } from 'node:os';
import { Command } from 'commander';
import { addBenchmark, type MoreTimings } from '../../src/cli/commands/bench';
import { runProgram } from '../../src/cli/program';
import { differs, timeCpuWork } from './cpu/rows';
import { formatCpuTable } from './cpu/table';
import { timePage } from './page/page';
import { formatPageTable } from './page/table';

const timeCpuAndPage: MoreTimings = async (lab, only) => {
  const cpuRows = await timeCpuWork(lab, only);
  const page = lab === undefined ? await timePage(only) : undefined;
  return {
    json: { cpuRows, page },
    sections: [
      ...(cpuRows.length > 0 ? [`${cpus()[0]?.model ?? 'CPU'}, one thread`, formatCpuTable(cpuRows)] : []),
      ...(page ? [page.about] : []),
      ...(page?.rows.length ? [formatPageTable(page.rows)] : []),
    ],
    differs: cpuRows.some(differs),
  };
};

await runProgram(new Command('npm run bench --'), (program) => addBenchmark(program, timeCpuAndPage));
