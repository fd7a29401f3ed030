import type { Command } from 'commander';
import { importSettingsSchema, parseAs } from '../../core/document';
import { blaming } from '../../core/errors';
import { convertFile } from '../../formats/convert';
import { encoderFor } from '../../formats/encode';
import { readUserFile, writeWhole } from '../files';

export default function addConvert(program: Command): void {
  program
    .command('convert')
    .description('turn a picture of any format into another, and print its channels')
    .argument('<in>', 'told by its content')
    .argument('<out>', 'told by its extension')
    .option('--import <json>', 'what to read, such as {"part":"depth","level":1}', '{}')
    .action(async (from: string, to: string, flags: { import: string }) => {
      const settings = await blaming('--import', () =>
        parseAs(importSettingsSchema, JSON.parse(flags.import)),
      );
      await blaming(to, () => encoderFor(to));
      const bytes = await readUserFile(from);
      const { file, channelNames } = await blaming(from, () =>
        convertFile(bytes, to, settings, console.error),
      );
      await writeWhole(to, file);
      console.log(JSON.stringify(channelNames));
    });
}
