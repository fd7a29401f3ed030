// Measures the layout finder on dumps made from any pictures: node tools/run.js tools/finderTrial.ts COUNT PICTURE…
// With CONSOLES=1 the dumps are those of the older consoles.
import { readUserFile } from '../src/cli/files';
import { randomSource } from '../src/core/numbers';
import { importPlanes } from '../src/formats/importField';
import { asFloats, colourChannels } from '../src/formats/planes';
import { describeLayout } from '../src/labs/detile/finder/describe';
import { findLayouts } from '../src/labs/detile/finder/find';
import { isTruth, randomConsoleDump, randomDump } from '../src/labs/detile/finder/trial';

const [count, ...paths] = process.argv.slice(2);
const pictures = await Promise.all(
  paths.map(async (path) => {
    const planes = await importPlanes(await readUserFile(path), {});
    return colourChannels(planes)
      .slice(0, 3)
      .map((at) => asFloats(planes[at]));
  }),
);

const random = randomSource(Number(process.env.START ?? 1));
const tally = { first: 0, firstThree: 0, exactSize: 0, rightFormat: 0, slowestSeconds: 0 };
for (let trial = 0; trial < Number(count); trial++) {
  const dump = (process.env.CONSOLES ? randomConsoleDump : randomDump)(
    pictures[trial % pictures.length],
    random,
  );
  const started = performance.now();
  const findings = findLayouts(dump.bytes);
  tally.slowestSeconds = Math.max(tally.slowestSeconds, (performance.now() - started) / 1000);
  const rank = findings.findIndex(({ params }) => isTruth(params, dump));
  const found = findings[rank]?.params;
  const exactSize =
    found &&
    (['width', 'height'] as const).every(
      (side) => Math.abs(found[side] - dump.params[side]) < dump.params.elementWidth,
    );
  const rightFormat =
    found?.showAs === dump.params.showAs &&
    (!found.showAs.startsWith('index') || found.paletteFormat === dump.params.paletteFormat);
  tally.first += Number(rank === 0);
  tally.firstThree += Number(rank >= 0 && rank < 3);
  tally.exactSize += Number(exactSize ?? false);
  tally.rightFormat += Number(rightFormat);
  if (rank === 0 && exactSize && rightFormat) continue;
  const named = [dump, ...findings.slice(0, 1)].map(({ params }) =>
    Object.values(describeLayout(params)).join(' '),
  );
  console.log(
    `${trial}: rank ${rank + 1 || 'none'}, ${dump.noisy ? 'noise' : 'zeros'} in the padding: ${named.join(' taken for ')}`,
  );
}
console.log(tally);
