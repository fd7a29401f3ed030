import { deflateRawSync, deflateSync, inflateSync } from 'node:zlib';
import { describe, expect, test } from 'vitest';
import { randomSource } from '../../core/numbers';
import { mutate } from '../../testing/fuzzFiles';
import { joinBytes } from '../binary';
import * as native from './native';
import * as portable from './portable';

const random = randomSource(1);
const bytes = new Uint8Array(200_000).map((_, at) => (at >> 9) + 4 * random());
const packed = deflateSync(bytes);
const same = (other: Uint8Array) => Buffer.compare(other, bytes) === 0;

describe.each(Object.entries({ native, portable }))('%s', (_, zlib) => {
  test('inflates into more room than it needs, and passes over padding', () => {
    expect(same(zlib.inflateZlib(packed, bytes.length + 9))).toBe(true);
    expect(same(zlib.inflateZlib(joinBytes([packed, 0, 0]), bytes.length))).toBe(true);
    expect(same(zlib.inflateRaw(deflateRawSync(bytes, { level: 0 }), bytes.length))).toBe(true);
  });

  test('refuses a byte more than it is allowed', () => {
    expect(() => zlib.inflateZlib(packed, bytes.length - 1)).toThrow();
  });

  test('gives the very bytes or refuses, however the stream is damaged', () => {
    const results = Array.from({ length: 100 }, (_, round) => {
      try {
        return same(zlib.inflateZlib(mutate(packed, round), bytes.length));
      } catch {
        return 'refused';
      }
    });
    expect(results).toContain('refused');
    expect(results).not.toContain(false);
  });

  test('deflates for any reader, and sums as the standard says', () => {
    expect(same(inflateSync(zlib.deflateZlib(bytes)))).toBe(true);
    expect(zlib.crc32(joinBytes(['123456789']))).toBe(0xcbf43926);
  });
});
