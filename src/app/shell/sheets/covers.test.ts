import { readdirSync, readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { labTitles, loadLab } from '../../../labs';
import { coverPath } from './covers';

test('every preset has a small picture, and every picture a preset (npm run gallery makes them)', async () => {
  const labs = await Promise.all(Object.keys(labTitles).map((id) => loadLab(id)));
  const paths = labs.flatMap(({ id, presets }) => presets.map((preset) => coverPath(id, preset.id)));
  expect(
    readdirSync('public/gallery')
      .map((name) => `gallery/${name}`)
      .sort(),
  ).toEqual(paths.sort());
  for (const path of paths) {
    const bytes = readFileSync(`public/${path}`);
    expect(bytes.toString('latin1', 8, 12), path).toBe('WEBP');
    // A blank picture takes about 300 bytes.
    expect(bytes.length, path).toBeGreaterThan(1000);
    expect(bytes.length, path).toBeLessThan(48_000);
  }
});
