import { useEffect, type RefObject } from 'react';
import type { Translation } from '../core/translation';
import { Range, type editor } from './monaco';
import './generated.css';

export type Generated = Pick<Translation, 'wgsl' | 'origins'>;

/**
 * While the editor shows generated WGSL, makes it read-only and says which of the user's lines each part is from.
 * The lines of `main` go without their file's name.
 */
export function useGenerated(
  instance: RefObject<editor.IStandaloneCodeEditor | null>,
  generated: Generated | undefined,
  main: string,
): void {
  useEffect(() => {
    const shown = instance.current!;
    shown.updateOptions({
      readOnly: Boolean(generated),
      readOnlyMessage: { value: 'This WGSL is generated. Edit your own file instead.' },
    });
    if (!generated) return undefined;
    const labels = generated.origins.map(
      (origin) => origin && `${origin.file === main ? 'line ' : `${origin.file}:`}${origin.line}`,
    );
    const hints = labels.flatMap((label, index) => {
      if (!label || label === labels[index - 1]) return [];
      const end = shown.getModel()!.getLineMaxColumn(index + 1);
      const after = { content: `   ${label}`, inlineClassName: 'origin' };
      return { range: new Range(index + 1, end, index + 1, end), options: { after, showIfCollapsed: true } };
    });
    const marks = shown.createDecorationsCollection(hints);
    return () => marks.clear();
  }, [instance, generated, main]);
}
