import { transfer } from 'comlink';
import { blobOf, sha256 } from '../../core/bytes';
import type { Document, ImportSettings } from '../../core/document';
import { type Field, type Fields } from '../../core/field';
import type { Target } from '../../core/inputs';
import type { Task } from '../../core/lab';
import { memo } from '../../core/memo';
import { awaitValues } from '../../core/records';
import { shareDocument } from '../../core/share';
import { decodeArchive, encodeArchive } from '../../formats/archive';
import { describeContent } from '../../formats/content';
import { encodeField } from '../../formats/encode';
import { encodeCase } from '../../formats/exportCase';
import { importField } from '../../formats/importField';
import type { Progress } from '../../formats/picture';
import { previewImport } from '../../formats/preview';
import { proposeImport } from '../../formats/propose';
import { trimDocument } from '../../formats/trim';
import { loadLab, loadLabs } from '../../labs';
import { setTranslator, type Translator } from '../../languages';
import { inSteps, serve } from '../../viewer/workerServer';
import type { StoredFile } from './fileStore';

/** Keeping the last few files lets the decoders recognise one when only a setting changes. */
const recent = memo((_hash: string): { bytes?: Promise<Uint8Array> } => ({}), 3);

const read = async (blob: Blob) => new Uint8Array(await blob.arrayBuffer());
const contentOf = ({ hash, blob }: StoredFile) => (recent(hash).bytes ??= read(blob));

/** A copy, since the file on the disk may change. */
async function stored(bytes: Uint8Array): Promise<StoredFile> {
  const hash = await sha256(bytes);
  recent(hash).bytes ??= Promise.resolve(bytes);
  return { hash, blob: blobOf(bytes) };
}

const api = {
  take: async (file: Blob) => stored(await read(file)),

  content: async (file: StoredFile, asPicture: boolean, progress: Progress) =>
    describeContent(await contentOf(file), asPicture, inSteps(progress)),

  preview: async (file: StoredFile, target: Target, settings: ImportSettings) =>
    previewImport(await contentOf(file), target, settings),

  propose: async (
    file: StoredFile,
    target: Target & { label: string },
    given: ImportSettings,
    progress: Progress,
  ) => proposeImport(await contentOf(file), target, given, inSteps(progress)),

  async field(
    file: StoredFile,
    target: Target,
    settings: ImportSettings,
    progress: Progress,
  ): Promise<Field> {
    const imported = await importField(await contentOf(file), target, settings, inSteps(progress));
    // The decoders keep theirs, so the page gets a copy. A variable's file also says what it held.
    const field = { ...imported, data: imported.data.slice() };
    return transfer(field, [field.data.buffer]);
  },

  bundle: async (file: StoredFile, lab: string, progress: Progress) =>
    (await loadLab(lab)).bundle!.read(await contentOf(file), inSteps(progress)),

  async unpack(file: StoredFile) {
    const { document, files } = await decodeArchive(await contentOf(file));
    return { document, files: await Promise.all(files.map(stored)) };
  },

  async pack(document: Document, files: StoredFile[], translate: Translator): Promise<Blob> {
    setTranslator(translate);
    const labs = await loadLabs(document);
    const contents = await awaitValues(Object.fromEntries(files.map((file) => [file.hash, contentOf(file)])));
    const trimmed = await trimDocument(labs, document, (hash) => contents[hash]);
    return blobOf(
      encodeArchive(shareDocument(labs, trimmed.document, () => undefined).fragment, trimmed.contents),
    );
  },

  exportField: async (field: Field, fileName: string) => blobOf(await encodeField(field, fileName)),

  exportCase: async (lab: string, task: Task, got: Fields) =>
    blobOf(await encodeCase(await loadLab(lab), task, got)),
};

export type ImportApi = typeof api;
serve(api);
