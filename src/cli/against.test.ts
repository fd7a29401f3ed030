import { writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, it } from 'vitest';
import { describeDifferences } from '../core/compare';
import { emptyDocument, sideB, type Document } from '../core/document';
import { referenceOf } from '../core/job';
import { createField, type Field } from '../core/field';
import { decodeLink, encodeLink } from '../core/link';
import { inlineRef, resolveSide } from '../core/resolve';
import { encodeNpy } from '../formats/npy';
import { tempFolder } from '../testing/tempFolder';
import { compareAgainst, type AgainstFlags } from './against';
import { openSubject } from './subject';

const folder = tempFolder();

/** A wire across row 4 of the sky, seen by a camera that moves. */
function link(params = {}, b?: Document['b'], width = 8) {
  const depth = createField('f32', [9, width]);
  depth.data.fill(1).fill(0.5, 4 * width, 5 * width);
  const inputs = { depth: inlineRef(depth), geometry: { kind: 'blank' } as const };
  const a = { params: { cameraRight: 0.01, ...params }, inputs, edits: {} };
  return encodeLink({ document: { ...emptyDocument('motion'), a, b }, files: [] });
}

async function check(target: string, against: string[], flags: AgainstFlags = {}) {
  const { comparisons, notes } = await compareAgainst(target, {
    ...flags,
    against,
    cpu: true,
  });
  return [...describeDifferences(comparisons), ...notes];
}

async function savedMotion(change: (motion: Field) => Field | void) {
  const { lab, document, loader } = await openSubject(link());
  const { motion } = await referenceOf(await resolveSide(lab, document.a, loader));
  const path = join(folder, 'saved.npy');
  writeFileSync(path, encodeNpy(change(motion) ?? motion));
  return `motion=${path}`;
}

const ON_WIRE = 2 * (4 * 8 + 3);

it('passes a link that gives the same, and names the first texel of one that does not', async () => {
  expect(await check(link(), [link({ maxRadius: 2 })])).toEqual([]);
  expect((await check(link(), [link({ maxRadius: 1 })])).join('\n')).toMatch(
    /motion differs in 16 of 72 texels; first at texel \(0, 2\)[^]*motion: largest error .*PSNR/,
  );
});

it("checks against the link's own side B", async () => {
  expect(await check(link({}, { params: { maxRadius: 1 } }), ['b'])).not.toEqual([]);
  expect(await check(link({}, { origins: { b: 'reference' } }), ['b'])).toEqual([]);
  await expect(check(link(), ['b'])).rejects.toThrow('needs a link that has a side B');
});

it('keeps a pinned side B apart from what A sets, through a link', () => {
  const pinned = { pinned: true, params: { runLength: 3 }, inputs: {}, edits: {} };
  expect(sideB(decodeLink(link({ maxRadius: 1 }, pinned)).document)).toEqual(pinned);
});

it("allows a saved file the lab's rounding, unless told otherwise", async () => {
  const nudged = await savedMotion(({ data }) => data.set([data[ON_WIRE] + 1], ON_WIRE));
  expect(await check(link(), [nudged])).toEqual([]);
  expect(await check(link(), [nudged], { maxUlp: 1 })).toEqual([]);
  expect((await check(link(), [nudged], { exact: true }))[0]).toContain('first at texel (3, 4)');
});

it('names a wrong texel, and not the rounding before it', async () => {
  const wrong = await savedMotion(({ data }) =>
    data.set([data[ON_WIRE] + 1, data[ON_WIRE + 1], 0x4000], ON_WIRE),
  );
  expect((await check(link(), [wrong]))[0]).toMatch(
    /in 1 of 72 texels; first at texel \(4, 4\).*expected 2 \(0x4000\)/,
  );
  expect(await check(link(), [wrong], { maxAbs: 3 })).toEqual([]);
});

it('takes lists of different lengths as differing', async () => {
  const corners = (threshold: number) => `#/vision?v=1&op=fastCorners&threshold=${threshold}`;
  expect((await check(corners(60), [corners(90)])).join()).toMatch(/keypoints differs/);
});

it('refuses another shape or type, and names both', async () => {
  await expect(check(link(), [link({}, undefined, 9)])).rejects.toThrow(
    /u8 \[9, 8\].*the other link, u8 \[9, 9\]/,
  );
  const floats = await savedMotion(() => createField('f32', [9, 8, 2]));
  await expect(check(link(), [floats])).rejects.toThrow(
    'output motion, f16 [9, 8, 2], with saved.npy, f32 [9, 8, 2]',
  );
  await expect(check(link(), [floats.replace('motion=', 'motoin=')])).rejects.toThrow(
    'There is no output "motoin"',
  );
  await expect(check(link(), ['detile'])).rejects.toThrow('Cannot compare outputs');
});
