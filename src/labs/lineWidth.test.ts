import { expect, it } from 'vitest';

/** The editor's width on a laptop's screen. */
const COLUMNS = 80;

const files = import.meta.glob<string>('./**/*.wgsl', {
  query: '?raw',
  import: 'default',
  eager: true,
});

it(`keeps the labs' WGSL within ${COLUMNS} columns`, () => {
  const tooLong = Object.entries(files).flatMap(([path, text]) =>
    text.split('\n').flatMap((line, index) => (line.length > COLUMNS ? `${path}:${index + 1}` : [])),
  );
  expect(Object.keys(files)).toContain('./motion/tuned.wgsl');
  expect(tooLong).toEqual([]);
});
