import type { Document, Side } from './document';
import type { Lab } from './lab';

/** What decides the code that a side runs. */
export type Code = Pick<Side, 'params' | 'edits'>;

/** A lab whose parameters, inputs and outputs are declared by the code that it runs. */
export interface OpenLab extends Lab {
  /** Fetches what the code borrows from other labs. Until then, `declaredBy` does without. */
  load: (code: Code) => Promise<void>;
  /** Never throws: a faulty declaration is refused by `plan`. A fork has the `id` of the lab that it came from. */
  declaredBy(code: Code): OpenLab;
  /** The code that runs another lab's program here. */
  fork: (lab: string, main: string, files: Record<string, string>) => Code;
  /** The outputs that the reference gives, if the code has one. */
  referenced?: (output: string) => boolean;
}

export function isOpen(lab: Lab): lab is OpenLab {
  return 'declaredBy' in lab;
}

/** The lab as `code` declares it. Any other lab is always itself. */
export function labFor(lab: Lab, code: Code): Lab {
  return isOpen(lab) ? lab.declaredBy(code) : lab;
}

export async function loadLabFor(lab: Lab, code: Code): Promise<Lab> {
  if (isOpen(lab)) await lab.load(code);
  return labFor(lab, code);
}

/**
 * Names the parameters that the code does not declare. They are not refused, since a value waits
 * while its member is being retyped, and a link may have been copied meanwhile.
 */
export function describeUnused(anyLab: Lab, { a, b }: Document): string | undefined {
  const lab = labFor(anyLab, a);
  const given = Object.keys({ ...a.params, ...(!b?.edits && b?.params) });
  const unused = given.filter((name) => isOpen(lab) && !Object.hasOwn(lab.params, name));
  if (unused.length === 0) return undefined;
  return `The code has no parameter "${unused.join('" or "')}", so that is left unused; it has ${Object.keys(lab.params).join(', ')}`;
}
