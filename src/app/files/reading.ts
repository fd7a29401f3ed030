import { create } from 'zustand';
import { InputError } from '../../core/errors';

/** What the import worker is doing, such as "Reading depth.exr", how far along that is, and the way to stop it. */
export const useReading = create<{ doing?: string; share?: number; cancel?: () => void }>(() => ({}));

/** The document names a file that this browser does not have. */
export class MissingFileError extends InputError {}
