import { expect, it } from 'vitest';
import { createField, type Fields } from '../../../core/field';
import type { Task } from '../../../core/lab';
import type { Step } from '../../../core/panels';
import { dataTypes, formatOf, type DataType } from '../pixelFormats';
import type { StoreParams } from '../params';
import { explainPixel, traceStore } from './explain';
import { damagedCodes, exampleOf, probeFor } from './probe';
import { afterEncode, storedBytes } from './reference';

const taskOf = (params: Partial<StoreParams>, inputs: Fields) =>
  ({ params: { channelOrder: 'rg', originalQuirks: true, ...params }, inputs }) as Task<StoreParams>;

const lines = ({ table }: Step) =>
  table!.rows.map((row) =>
    row
      .map((cell) => (typeof cell === 'string' ? cell : cell.tone === 'marked' ? `${cell.text}!` : cell.text))
      .join(' '),
  );

const snorm = {
  surface: createField('u8', [1, 4], [0x00, 0x80, 0x7f, 0x7f]),
  stores: createField('i32', [2, 4], [0, 0, 0x80, 1, 1, 0, 0x44332211, 4]),
};

it('shows where in the round trip a snorm minimum is lost', () => {
  expect(lines(traceStore(taskOf({ dataType: 'snormInt8' }, snorm), 0)[0])).toEqual([
    'before 0x00 0x80',
    'load 0 -1',
    'encode 0x00 0x81!',
    'merge 0x80 0x81',
    'decode -1 -1',
    'after 0x81! 0x81',
  ]);
});

it('starts a store from what the earlier ones left, a pixel at a time, and says what was dropped', () => {
  const [first, second, dropped] = traceStore(
    taskOf({ dataType: 'snormInt8', originalQuirks: false }, snorm),
    1,
  );
  expect([lines(first)[0], lines(first)[5]]).toEqual(['before 0x80 0x80', 'after 0x80 0x11']);
  expect([lines(second)[1], lines(second)[5]]).toEqual(['load skipped skipped', 'after 0x22 0x33']);
  expect(dropped.text).toContain('drops 1 byte');
});

it("lists a pixel's history", () => {
  const [history, decoded] = explainPixel(taskOf({ dataType: 'snormInt8' }, snorm), { x: 0, y: 0 })!.steps;
  expect(lines(history)).toEqual(['at first 0x00 0x80', 'store 1 0x81 0x81', 'store 2 0x81 0x11']);
  expect(lines(decoded)[0]).toBe('red -1 0xbf800000');
});

it.each((Object.keys(dataTypes) as DataType[]).filter((name) => [1, 2].includes(dataTypes[name].bytes)))(
  'the probe finds damage to %s exactly if some code suffers any, and its example shows it',
  (dataType) => {
    const format = formatOf({ channelOrder: 'rg', dataType });
    const sizes = [format.channelBytes, format.pixelBytes] as const;
    const codes = Array.from({ length: 256 ** format.channelBytes }, (_, code) => code);
    const found = damagedCodes(...sizes, storedBytes(taskOf({ dataType }, probeFor(...sizes).inputs)));
    expect(found.length > 0).toBe(codes.some((code) => afterEncode(format, code) !== code));
    for (const code of found) {
      const example = exampleOf(code, ...sizes);
      expect(storedBytes(taskOf({ dataType }, example))).not.toEqual(
        storedBytes(taskOf({ dataType, originalQuirks: false }, example)),
      );
    }
  },
);
