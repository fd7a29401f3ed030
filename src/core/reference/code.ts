import { directiveLines, setupLines, type DirectiveLine } from '../directiveLines';
import type { Reference, Side, Tolerance } from '../document';
import { InputError } from '../errors';
import type { Lab } from '../lab';
import { programOf } from '../share';
import { filesFor, pinEdits, programFiles } from '../sources';

// Which code the user's reference runs. docs/compare.md describes references.

/** Whether the reference runs on the GPU, and so can be timed and given other inputs. */
export function isProgram(reference: Reference | undefined): boolean {
  return reference !== undefined && reference.expected === undefined;
}

export function referenceName({ code, file, entry, expected }: Reference): string {
  if (expected)
    return Object.values(expected)
      .flatMap((ref) => (ref.kind === 'file' ? ref.name : []))
      .join(' and ');
  if (!code) return `the entry point ${entry}`;
  return `${entry ? `${entry} in ` : ''}${file ?? 'the frozen code'}`;
}

export function describeTolerance({ maxUlp, maxAbs }: Tolerance): string {
  const bounds = [maxUlp !== undefined && `${maxUlp} ULP`, maxAbs !== undefined && String(maxAbs)];
  return bounds.some(Boolean) ? `within ${bounds.filter(Boolean).join(' or ')}` : 'bit for bit';
}

/** A copy of the code that a side runs, with all that it imports, which no later edit reaches. */
export function frozenCode(lab: Lab, side: Side): NonNullable<Reference['code']> {
  const main = programOf(lab, side);
  const { files } = programFiles(lab.files, side, main);
  if (lab.declaredInCode) return { edits: files, shader: { ...side.shader, main } };
  const own = Object.fromEntries(Object.entries(side.edits).filter(([path]) => path in files));
  const { edits } = pinEdits(lab.files, { ...side, edits: own }, main);
  const imported = Object.keys(edits).filter((path) => !(path in own) || side.imported?.includes(path));
  return { edits, imported, variant: side.variant, shader: side.shader };
}

/** A user's file as a reference's code. In a lab with programs of its own, it takes the place of the one that `side` runs. */
export function codeOfFile(
  lab: Lab,
  side: Side,
  { main, texts }: { main: string; texts: Record<string, string> },
): NonNullable<Reference['code']> {
  return lab.declaredInCode
    ? { edits: texts, shader: { main, defines: side.shader?.defines } }
    : { edits: { ...texts, [programOf(lab, side)]: texts[main] }, variant: side.variant };
}

/** The kernel's side with the reference's code in it. `lab` is the kernel's. */
export function referenceSide(lab: Lab, kernel: Side, { code, entry, workgroups }: Reference): Side {
  const side = code
    ? { ...kernel, variant: undefined, imported: undefined, shader: undefined, ...code }
    : kernel;
  if (entry === undefined) return side;

  const main = side.shader?.main ?? programOf(lab, side);
  const text = filesFor(lab.files, side, main)[main] ?? '';
  const setup = side.shader?.setup ?? '';
  const pass = workgroups ? `//! pass ${entry}: ${workgroups}` : '';
  const ofFile = withoutPasses(text, directiveLines(main, text), pass);
  const ofSetup = withoutPasses(setup, setupLines(setup), ofFile.replaced ? '' : pass);
  return {
    ...side,
    edits: { ...side.edits, [main]: ofFile.text },
    shader: {
      ...side.shader,
      entry,
      setup: ofFile.replaced || ofSetup.replaced ? ofSetup.text : `${ofSetup.text}\n${pass}`,
    },
  };
}

/** Refuses a reference that cannot run beside this side, and that would otherwise run other code than it names. */
export function checkReference(lab: Lab, side: Side, { code, file, entry, workgroups }: Reference): void {
  if (lab.declaredInCode) return;
  if (entry !== undefined && !workgroups)
    throw new InputError(`say how many workgroups ${entry} needs, as in "${entry}: ceil(width / 8), 4"`);
  if (file !== undefined && !Object.hasOwn(code?.edits ?? {}, programOf(lab, side)))
    throw new InputError(`${file} was given for another operation than this one`);
}

/** Blanks the directives that schedule passes, so that every other line keeps its number. `pass` takes the place of the first. */
function withoutPasses(
  text: string,
  directives: DirectiveLine[],
  pass: string,
): { text: string; replaced: boolean } {
  const lines = text.split('\n');
  let depth = 0;
  let replaced = false;
  for (const { keyword, place } of directives) {
    if (['if', 'for', 'while'].includes(keyword)) depth++;
    // A buffer that a block declares exists outside it too.
    if ((depth > 0 && keyword !== 'buffer') || keyword === 'pass' || keyword === 'copy') {
      lines[place.line - 1] = keyword === 'pass' && !replaced ? pass : '';
      replaced ||= keyword === 'pass';
    }
    if (keyword === 'end') depth--;
  }
  return { text: lines.join('\n'), replaced };
}
