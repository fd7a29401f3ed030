import type { Command } from 'commander';
import { blaming } from '../../core/errors';
import { convertFile } from '../../formats/convert';
import { encoderFor } from '../../formats/encode';
import { readUserFile } from '../files';
import { parseSettings } from '../importFlag';
import { protectInputs, writeOutputs } from '../outputs';
import { say, warn, withProgress } from '../terminal';

export default function addConvert(program: Command): void {
  program
    .command('convert')
    .description('turn a picture of any format into another, and print its channels')
    .argument('<in>', 'told by its content')
    .argument('<out>', 'told by its extension')
    .option('--import <json>', 'what to read, such as {"part":"depth","level":1}', '{}')
    .action(async (from: string, to: string, flags: { import: string }) => {
      const settings = await blaming('--import', () => parseSettings(flags.import));
      await blaming(to, () => encoderFor(to));
      const bytes = await readUserFile(from);
      protectInputs([to]);
      const { file, channelNames } = await withProgress(`Converting ${from}`, () =>
        blaming(from, () => convertFile(bytes, to, settings, warn)),
      );
      await writeOutputs([{ path: to, content: () => file }]);
      say(JSON.stringify(channelNames));
    });
}
