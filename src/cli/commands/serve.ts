import { existsSync } from 'node:fs';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../core/errors';
import { siteFolder } from '../site';
import { siteServer } from '../siteServer';

export const DEFAULT_PORT = 5173;

export default function addServe(program: Command): void {
  program
    .command('serve', { isDefault: true })
    .description('serve the page on 127.0.0.1 (the default command)')
    .option('--port <n>', `0 takes any free port; by default ${DEFAULT_PORT}, or a free one if that is taken`)
    // A mistyped command lands here with its flags, and is the mistake to name.
    .allowExcessArguments()
    .allowUnknownOption()
    .action(async ({ port }: { port?: string }, { args }: Command) => {
      if (args.length > 0) {
        const what = args[0].startsWith('-')
          ? `unknown option '${args[0]}' without a command`
          : `There is no command "${args[0]}"`;
        throw new InputError(`${what}; see texelscope --help`);
      }
      if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536)) {
        throw new InputError(`--port must be a whole number from 0 to 65535, not "${port}"`);
      }
      if (!existsSync(join(siteFolder, 'index.html')))
        throw new InputError('The page is not built; run "npm run build"');
      const taken = await listen(Number(port ?? DEFAULT_PORT)).catch((cause: NodeJS.ErrnoException) => {
        if (port === undefined) return listen(0);
        throw new InputError(`--port ${port} cannot be used (${cause.code}); choose another`, { cause });
      });
      console.log(`Texelscope is at http://127.0.0.1:${taken}/`);
    });
}

async function listen(port: number): Promise<number> {
  const server = siteServer(siteFolder).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}
