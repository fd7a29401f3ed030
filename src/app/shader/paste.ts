import { directiveLines } from '../../core/directiveLines';
import type { Span } from '../../core/syntaxTree';
import { programOf } from '../../core/share';
import { replacesMost } from '../drafts/replacesMost';
import { startOpening } from '../files/startOpening';
import { currentLab } from '../labs';
import { attempt } from '../notices';
import { currentDocument } from '../store';
import { endingOf } from './recognise';

type Paste = Pick<ClipboardEvent, 'clipboardData' | 'preventDefault' | 'stopPropagation'>;

function openPasted(event: Paste, text: string, ending: string): void {
  event.preventDefault();
  event.stopPropagation();
  const main = `pasted.${ending}`;
  const texts = { [main]: text.replace(/\r\n?/g, '\n') };
  attempt(import('./openShader').then(({ openShader }) => openShader(main, texts)));
}

/** A paste outside any text field opens the clipboard's files, or runs its shader. */
export function pasteOnPage(event: ClipboardEvent): void {
  const { target, clipboardData } = event;
  if (!clipboardData || (target instanceof Element && target.closest('input, textarea, .code, dialog')))
    return;
  if (clipboardData.files.length > 0) return startOpening([...clipboardData.files]);
  const text = clipboardData.getData('text/plain');
  const ending = endingOf(text);
  if (ending) openPasted(event, text, ending);
}

/** Whether a text says in its own directives how it runs, as a program of the present lab does. */
function isProgramOfLab(text: string): boolean {
  const keywords = directiveLines('', text).map(({ keyword }) => keyword);
  if (!keywords.includes('pass')) return false;
  if (currentLab().declaredInCode) return currentDocument().a.shader === undefined;
  // A lab's outputs may be declared in a module that the program imports.
  const hasOwnOutputs = text.includes('@binding') && !/\bout_\w|^import\s/m.test(text);
  return !hasOwnOutputs && !keywords.some((each) => ['input', 'output', 'lab'].includes(each));
}

/**
 * Another shader that is pasted over the whole of the main file opens as the user's own. Anything else is an edit,
 * which is left to the editor: a part of a file, a new version of it, or another program for the same lab.
 */
export function pasteInEditor(event: Paste, path: string, before: string, { start, end }: Span): void {
  const present = before.replaceAll('\r\n', '\n');
  const isWhole = (present.slice(0, start) + present.slice(end)).trim() === '';
  if (!isWhole || path !== programOf(currentLab(), currentDocument().a)) return;
  const text = event.clipboardData?.getData('text/plain') ?? '';
  const ending = endingOf(text);
  const isNewVersion =
    currentDocument().a.shader?.main === path && ending === endingOf(present) && !replacesMost(present, text);
  if (ending && !isNewVersion && !isProgramOfLab(text)) openPasted(event, text, ending);
}
