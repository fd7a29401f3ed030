import { join } from 'node:path';
import { fileURLToPath } from 'node:url';

// Built, this file is in dist/cli, dist/bench or a folder below; under test it runs from src/cli, beside public/.
const here = fileURLToPath(import.meta.url);
const built = /^(.*[\\/]dist)[\\/](?:cli|bench)[\\/]/.exec(here)?.[1];

/** The folder of the built page, which also holds the samples. */
export const siteFolder = built ? join(built, 'site') : join(here, '../../../public');
