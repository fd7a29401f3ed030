import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { test as base } from './playground';

export function stop(server: Server): void {
  server.close();
  server.closeAllConnections();
}

/** `host` starts a server for the length of a test, and gives its origin. */
export const test = base.extend<{ host: (server: Server, port?: number) => Promise<string> }>({
  // oxlint-disable-next-line no-empty-pattern
  host: async ({}, provide) => {
    const servers: Server[] = [];
    await provide(async (server, port = 0) => {
      servers.push(server);
      await once(server.listen(port, '127.0.0.1'), 'listening');
      return `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
    });
    servers.forEach(stop);
  },
});
