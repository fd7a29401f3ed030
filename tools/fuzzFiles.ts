// The long form of src/formats/fuzz.test.ts, on any valid files: node tools/run.js tools/fuzzFiles.ts ROUNDS FILE…
import { readUserFile } from '../src/cli/files';
import { messageOf } from '../src/core/errors';
import { fuzzFile } from '../src/testing/fuzzFiles';

const [rounds, ...paths] = process.argv.slice(2);
for (const path of paths) {
  const begun = performance.now();
  const { refused, faults } = await fuzzFile(await readUserFile(path), Number(rounds)).catch((error) => ({
    refused: 0,
    faults: [`it is not valid to begin with: ${messageOf(error)}`],
  }));
  console.log(`${path}: ${refused} of ${rounds} refused, in ${Math.round(performance.now() - begun)} ms`);
  for (const fault of faults) console.log(`  ${fault}`);
  if (faults.length > 0) process.exitCode = 1;
}
