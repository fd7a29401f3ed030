import { join } from 'node:path';
import { siteFolder } from '../../src/cli/site';

export const BUILT_CLI = join(siteFolder, '../cli/main.js');
