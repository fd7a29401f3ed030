import type { Side } from '../../core/document';
import { alike } from '../../core/memo';

/** `present`, with each entry that differs between `before` and `after` as `after` has it. */
function merged<T extends object>(present: T, before: Partial<T>, after: Partial<T>): T {
  const result = { ...present };
  for (const name of Object.keys({ ...before, ...after }) as (keyof T)[]) {
    if (alike(before[name], after[name])) continue;
    if (after[name] === undefined) delete result[name];
    else result[name] = after[name];
  }
  return result;
}

/** Lays what changed on the disk over the page's side. Whatever else the user did in the page stays. */
export function mergeSave(present: Side, before: Side, after: Side): Side {
  return {
    ...present,
    params: merged(present.params, before.params, after.params),
    inputs: merged(present.inputs, before.inputs, after.inputs),
    edits: merged(present.edits, before.edits, after.edits),
    shader: merged(present.shader ?? {}, before.shader ?? {}, after.shader ?? {}),
  };
}

/** Whether the save replaces code or a set-up that the user had changed in the page. */
export function replacesPageEdits(present: Side, before: Side, after: Side): boolean {
  const clashes = (text: (side: Side) => string | undefined) =>
    text(before) !== text(after) && text(present) !== text(before) && text(present) !== text(after);
  return (
    clashes(({ shader }) => shader?.setup) ||
    Object.keys(present.edits).some((path) => clashes(({ edits }) => edits[path]))
  );
}
