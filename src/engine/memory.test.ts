import { expect, it } from 'vitest';
import { compareFields } from '../core/compare';
import { createField } from '../core/field';
import { testGpu } from '../testing/gpu';
import { Memory } from './memory';
import { readField } from './readback';

const gpu = testGpu();

it('sends a large field of odd length ahead whole, and leaves the old one until it is taken up', async () => {
  const { device } = gpu.runner;
  const memory = new Memory(device);
  const large = createField('u8', [2 ** 23 + 5]);
  for (let at = 0; at < large.data.length; at++) large.data[at] = at % 251;
  const old = memory.upload('in_bytes', createField('u8', [3], [7, 8, 9]));

  await memory.stage('in_bytes', large);
  expect([...(await readField(device, old)).data]).toEqual([7, 8, 9]);
  const taken = memory.upload('in_bytes', large);
  expect(taken.buffer.label).toBe('in_bytes on its way');
  expect(compareFields(await readField(device, taken), large).wrong).toBe(0);
  memory.trim(() => false);
});
