import { expect, it } from 'vitest';
import { testGpu } from '../testing/gpu';
import { compileProgram } from './compile';
import { withNeededPasses } from './neededPasses';

const gpu = testGpu();

it('keeps the passes that run, and those that a later round may reach', async () => {
  const code = `
//! buffer flag: u32[1]
//! pass taken: 1 if size > 1
//! pass skipped: 1 if size > 9
//! pass empty: size - 2
//! while flag batch 2
//!   pass late: 1 if round > 5
//! end
${['taken', 'skipped', 'empty', 'late'].map((name) => `@compute @workgroup_size(1) fn ${name}() {}`).join('\n')}`;
  const program = await compileProgram(
    gpu.runner.device,
    { main: 'a/b.wgsl', files: { 'a/b.wgsl': code }, edited: false },
    false,
  );
  const needed = withNeededPasses(program, (name) => (name === 'size' ? 2 : undefined), 65535);
  expect([...needed.entryPoints.keys()]).toEqual(['taken', 'late']);
});
