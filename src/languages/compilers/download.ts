import { BUILDS, type CompilerName } from './builds';

/** Told how much of a compiler has arrived, as a share from 0 to 1. */
export type Progress = (title: string, share: number) => void;

/** A compiler's WebAssembly, which lies beside the scripts: on disk in Node, and on the site in a browser. */
export async function downloadWasm(
  name: CompilerName,
  address: string,
  progress?: Progress,
): Promise<Uint8Array> {
  if (address.startsWith('file:')) return process.getBuiltinModule('node:fs').readFileSync(new URL(address));
  const { title, bytes } = BUILDS[name];
  let received = 0;
  const counter = new TransformStream<Uint8Array, Uint8Array>({
    transform(chunk, stream) {
      progress?.(title, (received += chunk.length) / bytes);
      stream.enqueue(chunk);
    },
  });
  progress?.(title, 0);
  const wasm = await fetch(address)
    .then((response) => new Response(response.body!.pipeThrough(counter)).arrayBuffer())
    .catch(() => undefined);
  if (wasm?.byteLength !== bytes)
    throw new Error(`The compiler ${title} could not be downloaded. Check the connection, and try again`);
  return new Uint8Array(wasm);
}

/** Starts a compiler on first use, and again after a failure to start or a call of `discard`. */
export function onDemand<T>(start: (progress?: Progress) => Promise<T>): {
  get: (progress?: Progress) => Promise<T>;
  discard: () => void;
} {
  let started: Promise<T> | undefined;
  const discard = () => (started = undefined);
  return {
    discard,
    get: (progress) =>
      (started ??= start(progress).catch((error: unknown) => {
        discard();
        throw error;
      })),
  };
}
