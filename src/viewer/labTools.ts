import type { Fields } from '../core/field';
import type { Params } from '../core/params';
import type { Actions } from './labView';

/** What a lab's `views/Tools.tsx` gets. It stands below the inputs, and works even while the document does not run. */
export interface ToolProps {
  inputs: Fields;
  /** The name of the user's file, by input. */
  fileNames: Record<string, string>;
  /** The user's choices over the sample's; not checked, and without defaults. */
  params: Params;
  actions: Actions;
  /** Goes on from a changed copy of an input's file, with the same parameters and view. It is one undo step. */
  replaceFile: (input: string, file: File) => Promise<void>;
  notify: (text: string, tone?: 'done' | 'error') => void;
}

/** Hands a file to the browser to save. */
export function download(name: string, content: Blob): void {
  const link = Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(content),
    download: name,
  });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60_000);
}
