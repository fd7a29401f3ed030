import type { CommandHost } from '../labs/commandHost';
import { readUserFile, readUserText } from './files';
import { writeOutputs } from './outputs';
import { withSolver } from './solver';
import { gather } from './assignment';
import { flaggedParams, variantOption } from './subject';
import { say, warn, withProgress } from './terminal';

export const host: CommandHost = {
  readFile: readUserFile,
  readText: readUserText,
  writeFiles: writeOutputs,
  say,
  warn,
  withProgress,
  gather,
  flaggedParams,
  variantOption,
  withSolver,
};
