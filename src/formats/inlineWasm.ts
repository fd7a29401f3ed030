import { fromBase64 } from '../core/bytes';

/** A module that was imported with `?url&inline`. As a data address, it loads the same way in Node and in a browser. */
export async function wasmOf(module: Promise<{ default: string }>): Promise<Uint8Array> {
  return fromBase64((await module).default.split(',')[1]);
}
