import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { Command } from 'commander';
import { afterEach, expect, it, vi } from 'vitest';
import { tempFolder } from '../../../testing/tempFolder';
import lab from '../lab';
import { host } from '../../../cli/host';
import addCheckHalf from './checkHalf';

const folder = tempFolder();

async function checkHalf(...flags: string[]) {
  const log = vi.spyOn(console, 'log').mockImplementation(() => {});
  const program = new Command();
  addCheckHalf(program, host);
  await program.parseAsync(['check-half', ...flags], { from: 'user' });
  return { line: log.mock.lastCall![0], status: process.exitCode ?? 0 };
}

afterEach(() => {
  vi.restoreAllMocks();
  process.exitCode = undefined;
});

it('sweeps over more than one batch, to the very last bit pattern', async () => {
  expect(await checkHalf('--from', '0xffbfff00')).toEqual({
    line: 'toHalf matches the reference on all 4,194,560 inputs, 0xffbfff00 to 0xffffffff',
    status: 0,
  });
});

it('catches a conversion that rounds every tie up', async () => {
  const source = join(folder, 'ties.wgsl');
  writeFileSync(source, lab.files['surface/half_literal.wgsl'].replace('rest > tie', 'rest >= tie'));
  const { line, status } = await checkHalf('--from', '0x3f800000', '--to', '0x3f80ffff', '--source', source);
  expect(line).toMatch(/on 4 of 65,536 inputs.*first 1.0004883 \(0x3f801000\): got .*0x3c01.*0x3c00/);
  expect(status).toBe(1);
});

it('refuses a bound that is no bit pattern', async () => {
  await expect(checkHalf('--to', '1.5')).rejects.toThrow('--to must be a bit pattern');
});
