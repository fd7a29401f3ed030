import { createHash } from 'node:crypto';

/** Node's Web Crypto would first copy the bytes, and aborts the process if there is no room for that. */
export async function digest(bytes: Uint8Array): Promise<Uint8Array> {
  return createHash('sha256').update(bytes).digest();
}
