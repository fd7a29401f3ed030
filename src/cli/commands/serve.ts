import { existsSync } from 'node:fs';
import { once } from 'node:events';
import type { AddressInfo } from 'node:net';
import { join } from 'node:path';
import type { Command } from 'commander';
import { InputError } from '../../core/errors';
import { FollowedShader } from '../followedShader';
import { isShader } from '../shaderFlags';
import { siteFolder } from '../site';
import { siteServer } from '../siteServer';
import { addSubjectFlags, type SubjectFlags } from '../subject';
import { warn } from '../terminal';

export const DEFAULT_PORT = 5173;

type Flags = SubjectFlags & { port?: string };

export default function addServe(program: Command): void {
  const command = program
    .command('serve', { isDefault: true })
    .description(
      'serve the page on 127.0.0.1 (the default command); with a shader, open it and follow its saves',
    )
    .argument('[shader]')
    .option(
      '--port <n>',
      `0 takes any free port; by default ${DEFAULT_PORT}, or a free one if that is taken`,
    );
  addSubjectFlags(command)
    // A mistyped command lands here with its flags, and is the mistake to name.
    .allowExcessArguments()
    .allowUnknownOption()
    .action(async (_: unknown, { port, ...flags }: Flags, { args }: Command) => {
      const path = shaderAmong(args, flags);
      if (port !== undefined && !(/^\d+$/.test(port) && Number(port) < 65536)) {
        throw new InputError(`--port must be a whole number from 0 to 65535, not "${port}"`);
      }
      if (!existsSync(join(siteFolder, 'index.html')))
        throw new InputError('The page is not built; run "npm run build"');
      const shader = path === undefined ? undefined : await FollowedShader.open(path, flags);
      const taken = await listen(Number(port ?? DEFAULT_PORT), shader).catch(
        (cause: NodeJS.ErrnoException) => {
          if (port === undefined) return listen(0, shader);
          throw new InputError(`--port ${port} cannot be used (${cause.code}); choose another`, { cause });
        },
      );
      console.log(`Texelscope is at http://127.0.0.1:${taken}/${shader ? `?follow=${shader.token}` : ''}`);
      if (shader) warn(`The page follows every save of ${path}. Press Ctrl+C to stop`);
    });
}

/** The shader to follow, if there is one. Any other word or flag is refused. */
function shaderAmong(words: string[], flags: SubjectFlags): string | undefined {
  const [first, second] = words;
  const refuse = (what: string) => new InputError(`${what}; see texelscope --help`);
  if (first?.startsWith('-')) throw refuse(`unknown option '${first}' without a command`);
  if (first === undefined) {
    const [flag] = Object.keys(flags);
    if (flag) throw refuse(`unknown option '--${flag}' without a command or a shader`);
    return undefined;
  }
  if (!isShader(first, flags)) throw refuse(`There is no command "${first}"`);
  if (second === '--watch') throw refuse('The page follows every save as it is, so leave out --watch');
  if (second !== undefined)
    throw refuse(`"${second}" does not go with serving ${first}. A command comes before its shader`);
  return first;
}

async function listen(port: number, shader?: FollowedShader): Promise<number> {
  const server = siteServer(siteFolder, shader && ((url) => shader.answer(url))).listen(port, '127.0.0.1');
  await once(server, 'listening');
  return (server.address() as AddressInfo).port;
}
