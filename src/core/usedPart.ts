import { sideB, type Document, type Side } from './document';
import type { Lab, Labs } from './lab';
import { inspectParams } from './params';
import { filterValues } from './records';
import { referenceSide } from './reference/code';
import { inputSpecsOf, paramsOf } from './resolve';
import { programOf } from './share';
import { filesFor, reachableFiles } from './sources';

/** The names that one side's run reads. */
type Uses = Record<'params' | 'inputs' | 'edits', string[]>;

function usesOf(lab: Lab, side: Side): Uses {
  const main = programOf(lab, side);
  const idle = inspectParams(lab.params, paramsOf(lab, side)).flatMap(({ name, used }) => (used ? [] : name));
  return {
    params: Object.keys(paramsOf(lab, side)).filter((name) => !idle.includes(name)),
    inputs: [...Object.keys(inputSpecsOf(lab, side)), ...(lab.bundle ? [lab.bundle.name] : [])],
    edits: Object.keys(reachableFiles(filesFor(lab.files, side, main), main)),
  };
}

function keepOnly<Part extends Partial<Side>>(side: Part, ...uses: Partial<Uses>[]): Part {
  const kept = { ...side };
  for (const part of ['params', 'inputs', 'edits'] as const) {
    const names = uses.flatMap((each) => each[part] ?? []);
    if (side[part])
      Object.assign(kept, { [part]: filterValues<unknown>(side[part], (_, name) => names.includes(name)) });
  }
  return kept;
}

/** The inputs that take a file's bytes as they are, whatever its format. */
export function inputsReadWhole(labs: Labs, document: Document): string[] {
  const specs = {
    ...inputSpecsOf(labs.b, sideB(document) ?? document.a),
    ...inputSpecsOf(labs.a, document.a),
  };
  return [
    ...Object.keys(specs).filter((name) => specs[name].accepts === 'bytes'),
    labs.a.bundle?.name ?? [],
  ].flat();
}

/** A document without the code, the data and the values that its runs do not use, which the sender cannot see. */
export function usedPart(labs: Labs, document: Document): Document {
  const { lab, preset, a, b, reference, view } = document;
  const ofA = usesOf(labs.a, a);
  const file = view.file !== undefined && ofA.edits.includes(view.file) ? view.file : undefined;
  const common = { lab, preset, reference, view: { ...view, file } };
  // A reference holds only the code that it runs, and takes its values and its data from side A.
  const ofReference =
    labs.reference && reference
      ? { ...usesOf(labs.reference, referenceSide(labs.a, a, reference)), edits: [] }
      : {};
  if (!b) return { ...common, a: keepOnly(a, ofA, ofReference) };

  const ofB = usesOf(labs.b, sideB(document)!);
  // Unless it is pinned, side B runs on whatever of A's it does not replace.
  const borrowed = {
    params: ofB.params,
    inputs: b.inputs ? [] : ofB.inputs,
    edits: b.edits ? [] : ofB.edits,
  };
  const showsFiles = Object.values(b.origins ?? {}).includes('file');
  return {
    ...common,
    a: keepOnly(a, ofA, ofReference, b.pinned ? {} : borrowed),
    b: { ...keepOnly(b, ofB), expected: showsFiles ? b.expected : undefined },
  };
}
