// Checks the decoders against files that other programs wrote: node tools/run.js tools/probeFiles.ts MANIFEST.json
// Each entry of the manifest has a `file`, its `width`, `height` and `channels`, `probes` of {x, y, values} and a `tolerance`.
import { dirname, join } from 'node:path';
import { readUserFile, readUserText } from '../src/cli/files';
import { messageOf } from '../src/core/errors';
import { valueAt } from '../src/core/field';
import { convertFile } from '../src/formats/convert';
import { importField } from '../src/formats/importField';
import { decodeNpy } from '../src/formats/npy';

interface Entry {
  file: string;
  width: number;
  height: number;
  channels: string[];
  probes?: { x: number; y: number; values: (number | string)[] }[];
  tolerance: number;
}

const manifest = process.argv[2];

/** Both as `convert` reads the file, and as an input does. */
async function check({ file, width, height, channels, probes = [], tolerance }: Entry): Promise<void> {
  const bytes = await readUserFile(join(dirname(manifest), file));
  const converted = await convertFile(bytes, 'out.npy', {}, console.error);
  const array = decodeNpy(converted.file);
  if (String(array.shape) !== String([height, width, channels.length]))
    throw new Error(`shape ${String(array.shape)}`);
  const input = await importField(bytes, { dtype: 'f32', accepts: 'depth' }, { channels: [channels[0]] });
  for (const { x, y, values } of probes) {
    const texel = y * width + x;
    const got = channels.map((name) =>
      valueAt(array, texel * channels.length + converted.channelNames.indexOf(name)),
    );
    [...values, values[0]].forEach((text, at) => {
      const [expected, value] = [
        Math.fround(Number(String(text).replace('Inf', 'Infinity'))),
        got[at] ?? valueAt(input, texel),
      ];
      if (!Object.is(value, expected) && !(Math.abs(value - expected) <= tolerance))
        throw new Error(`(${x}, ${y}) is ${String(got)}, not ${String(values)}`);
    });
  }
}

const entries = (JSON.parse(await readUserText(manifest)) as Entry[]).filter(({ probes }) => probes);
let failed = 0;
for (const entry of entries)
  await check(entry).catch((error) => console.log(`${++failed}. ${entry.file}: ${messageOf(error)}`));
console.log(`${entries.length - failed} passed, ${failed} failed`);
process.exitCode = Number(failed > 0);
