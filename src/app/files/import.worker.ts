import { expose } from 'comlink';
import type { ImportSettings } from '../../core/document';
import { importField, proposeImport, type Target } from '../../formats/importField';
import { loadLab } from '../../labs';

/** The file in hand. Keeping it lets the decoders recognise it when only a setting changes. */
let file: Uint8Array;

const api = {
  take(bytes: Uint8Array): void {
    file = bytes;
  },
  propose: (target: Target, given: ImportSettings, guessRaw: boolean) =>
    proposeImport(file, target, given, guessRaw),
  field: (target: Target, settings: ImportSettings) => importField(file, target, settings),
  async bundle(lab: string, progress: (share: number) => void) {
    const bytes = file;
    return (await loadLab(lab)).bundle!.read(bytes, progress);
  },
};

export type ImportApi = typeof api;
expose(api);
