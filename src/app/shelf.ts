import type { Document, Side } from '../core/document';
import type { Lab } from '../core/lab';
import type { Params } from '../core/params';
import { filterValues, omit, own } from '../core/records';
import { earlyParams, paramsOf, sampleOf } from '../core/resolve';

type Work = Omit<Document, 'view'>;

/**
 * Puts `after` in side A's place, where the user has changed the parameters `names`. If those are choices, such as
 * the operation, what was typed for the old choice waits on the shelf, and what waited for the new one comes back.
 */
export function withShelf(lab: Lab, work: Work, after: Side, names: string[]): Work {
  const keyOf = (side: Side) => {
    const values: Params = earlyParams(lab, paramsOf(lab, side));
    return names
      .flatMap((name) => (lab.params[name]?.kind === 'choice' ? `${name}=${String(values[name])}` : []))
      .join('&');
  };
  const [from, to] = [keyOf(work.a), keyOf(after)];
  if (from === to) return { ...work, a: after };

  const displaced = {
    params: omit(work.a.params, ...Object.keys(after.params)),
    inputs: filterValues(
      work.a.inputs,
      ({ kind }, name) => kind === 'inline' && after.inputs[name]?.kind !== 'inline',
    ),
  };
  const waiting = own(work.shelf ?? {}, to);
  const isEmpty = Object.keys({ ...displaced.params, ...displaced.inputs }).length === 0;
  const shelf = { ...omit(work.shelf ?? {}, to), ...(!isEmpty && { [from]: displaced }) };
  if (!waiting) return { ...work, a: after, shelf };
  const files = filterValues(after.inputs, ({ kind }) => kind === 'file');
  const a = {
    ...after,
    sample: sampleOf(lab, after)?.id,
    params: { ...waiting.params, ...after.params },
    inputs: { ...after.inputs, ...waiting.inputs, ...files },
  };
  return { ...work, a, shelf };
}
