import * as v from 'valibot';
import { blobOf } from '../../core/bytes';
import { blaming, InputError } from '../../core/errors';
import { roundUp } from '../../core/numbers';
import { mapValues } from '../../core/records';
import { joinBytes } from '../binary';
import { checkFileSize } from '../fileSize';
import { isGltf, readGltfFile, writeGlb } from './gltf/container';

// A document knows an input by the hash of one file. So a glTF file and the buffers beside it become one GLB first.

const resources = v.optional(v.array(v.looseObject({ uri: v.optional(v.string()) })), []);
const range = v.looseObject({ buffer: v.number(), byteOffset: v.optional(v.number(), 0) });

const descriptionSchema = v.looseObject({
  asset: v.looseObject({}),
  buffers: v.array(v.looseObject({ uri: v.optional(v.string()), byteLength: v.number() })),
  images: resources,
  bufferViews: v.array(
    v.looseObject({ ...range.entries, extensions: v.optional(v.record(v.string(), v.unknown())) }),
  ),
});

type Description = v.InferOutput<typeof descriptionSchema>;

/** Whatever is wrong with a file is left for its decoder to say. */
function describe(bytes: Uint8Array): { description: Description; binary?: Uint8Array } | undefined {
  try {
    if (!isGltf(bytes)) return undefined;
    const { description, binary } = readGltfFile(bytes);
    return { description: v.parse(descriptionSchema, description), binary };
  } catch {
    return undefined;
  }
}

const isExternal = (uri?: string): uri is string => uri !== undefined && !/^data:/i.test(uri);

/** Exporters on Windows write backslashes, and some leave a % in a name unescaped. */
function pathOf(uri: string): string {
  return uri.replace(/(%[0-9a-f]{2})+/gi, (escaped) => decodeURIComponent(escaped)).replaceAll('\\', '/');
}

/**
 * A glTF file with its external buffers packed into it; any other file as it is.
 * `readSideFile` takes a path as the file gives it, relative to the file's own folder.
 */
export async function packSideFiles(
  bytes: Uint8Array,
  readSideFile: (path: string) => Promise<Uint8Array>,
): Promise<Uint8Array> {
  const file = describe(bytes);
  if (!file?.description.buffers.some(({ uri }) => isExternal(uri))) return bytes;
  const { description, binary } = file;
  const pieces: Uint8Array[] = [];
  /** Where each buffer that is packed starts. */
  const starts = new Map<number, number>();
  let byteLength = 0;
  for (const [index, buffer] of description.buffers.entries()) {
    const content = isExternal(buffer.uri)
      ? await readSideFile(pathOf(buffer.uri))
      : index === 0 && !buffer.uri && binary;
    if (!content) continue;
    if (content.length < buffer.byteLength)
      throw new InputError(
        `${buffer.uri ?? 'it'} is cut short: it needs ${buffer.byteLength} bytes, and has ${content.length}`,
      );
    const piece = content.subarray(0, buffer.byteLength);
    starts.set(index, byteLength);
    checkFileSize(bytes.length + (byteLength += roundUp(piece.length, 4)));
    pieces.push(piece, new Uint8Array(roundUp(piece.length, 4) - piece.length));
  }

  /** The packed buffer comes first, so each of the others moves up by one. */
  function repointed<T>(part: T): T {
    const parsed = v.safeParse(range, part);
    if (!parsed.success) return part;
    const { buffer, byteOffset } = parsed.output;
    const start = starts.get(buffer);
    return { ...part, buffer: start === undefined ? buffer + 1 : 0, byteOffset: byteOffset + (start ?? 0) };
  }
  const bufferViews = description.bufferViews.map((view) => ({
    ...repointed(view),
    extensions: view.extensions && mapValues(view.extensions, repointed),
  }));
  const others = description.buffers.map((buffer, index) => (starts.has(index) ? { byteLength: 0 } : buffer));
  return writeGlb({
    description: { ...description, bufferViews, buffers: [{ byteLength }, ...others] },
    binary: joinBytes(pieces),
  });
}

const baseName = (path: string) => path.slice(path.lastIndexOf('/') + 1).toLowerCase();
const contentOf = async (file: File) => new Uint8Array(await file.arrayBuffer());

/** Of files that were opened together, takes out those that only serve a mesh among them: buffers, textures and materials. */
export async function joinSideFiles(files: File[]): Promise<File[]> {
  if (files.length < 2) return files;
  const named = (path: string) => files.find(({ name }) => name.toLowerCase() === baseName(path));
  const hasObj = files.some(({ name }) => /\.obj$/i.test(name));
  const sideFiles = new Set<File | undefined>(
    files.filter(({ name }) => hasObj && /\.(mtl|png|jpe?g|tga|bmp)$/i.test(name)),
  );
  const packed = new Map<File, File>();
  for (const file of files.filter(({ name }) => /\.(gltf|glb)$/i.test(name))) {
    await blaming(file.name, async () => {
      checkFileSize(file.size);
      const bytes = await contentOf(file);
      for (const { uri } of describe(bytes)?.description.images ?? [])
        if (isExternal(uri)) sideFiles.add(named(pathOf(uri)));
      const whole = await packSideFiles(bytes, async (path) => {
        const side = named(path);
        if (!side) throw new InputError(`its vertices are in the file ${path}; open both files together`);
        checkFileSize(side.size);
        sideFiles.add(side);
        return contentOf(side);
      });
      packed.set(file, new File([blobOf(whole)], file.name));
    });
  }
  return files.filter((file) => !sideFiles.has(file)).map((file) => packed.get(file) ?? file);
}
