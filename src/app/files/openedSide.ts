import type { FileRef, InputRef, Side } from '../../core/document';
import { InputError } from '../../core/errors';
import { MissingInputError, UnfitInputError } from '../../core/inputs';
import { createJob } from '../../core/job';
import type { Lab } from '../../core/lab';
import { inspectParams, type Params } from '../../core/params';
import { filterValues, mapValues, omit } from '../../core/records';
import { earlyParams, inputSpecsOf, loadSide, paramsOf, sampleOf } from '../../core/resolve';
import { heldFile } from './fileStore';
import { proposalFor, withOneSize } from './frameSize';
import { pageLoader } from './loader';

// What a side becomes when the user's files take their places in it.

/** The sample drops out, and stand-ins fill what the files leave open. */
export function withFiles(lab: Lab, before: Side, refs: Record<string, FileRef>): Side {
  const bundle = lab.bundle && lab.bundle.name in refs ? lab.bundle : undefined;
  const side = { ...before, params: omit(before.params, ...(bundle?.resets ?? [])) };
  const specs = inputSpecsOf(lab, side);
  const blanks = mapValues(
    filterValues(specs, ({ blank }) => Boolean(blank)),
    (): InputRef => ({ kind: 'blank' }),
  );
  // What described a file of another length says nothing about the new one.
  const outdated = Object.entries(refs).flatMap(([name, ref]) => {
    const old = before.inputs[name];
    const differs = old?.kind === 'file' && heldFile(old.hash)?.size !== heldFile(ref.hash)?.size;
    return (differs && specs[name]?.describedBy) || [];
  });
  return {
    ...side,
    sample: undefined,
    inputs: { ...blanks, ...(!bundle && side.inputs), ...refs },
    params: omit(side.params, ...outdated),
  };
}

export interface Trial {
  side: Side;
  /** Why it does not run. An input that is still to come is no fault. */
  fault?: InputError;
}

/**
 * Fits the parameters to the files of the inputs `opened`, and tries whether the side runs. `before` is the side
 * as it was. Throws if a file cannot be read.
 */
export async function fitted(lab: Lab, given: Side, opened: string[], before: Side): Promise<Trial> {
  // Sizes that were set for the sample say nothing about the user's data.
  const ofSample = Object.keys(sampleOf(lab, before)?.params ?? {});
  const sized = await withOneSize(lab, { ...given, params: omit(given.params, ...ofSample) });
  const specs = inputSpecsOf(lab, given);
  let own = sized.params;
  for (const name of opened.filter((each) => specs[each]?.paramsFor)) {
    const ref = sized.inputs[name] as FileRef;
    const { texel } = await proposalFor(ref, specs[name], ref.settings);
    own = { ...own, ...(texel && specs[name].paramsFor!(texel)) };
  }

  const loaded = await loadSide(lab, { ...sized, params: given.params }, pageLoader);
  const { inputs } = loaded;
  const complete = Object.entries(specs).every(([name, { optional }]) => optional || name in inputs);
  const suggested = complete
    ? (lab.suggest?.(earlyParams(lab, { ...given.params, ...own }), inputs) as Params)
    : {};
  const tried = (params: Params): Trial => {
    const side = { ...sized, params };
    try {
      createJob(lab, { ...side, ...loaded, params: paramsOf(lab, side) });
      return { side };
    } catch (fault) {
      if (!(fault instanceof InputError)) throw fault;
      return { side, fault: fault instanceof MissingInputError ? undefined : fault };
    }
  };

  const params = { ...suggested, ...own };
  const first = tried(params);
  if (!first.fault || first.fault instanceof UnfitInputError) return first;
  // A value of the user's, such as a render width, may lie outside the new file's size.
  const outOfRange = inspectParams(lab.params, params, inputs).filter(({ problem }) => problem);
  const second = tried(omit(params, ...outOfRange.map(({ name }) => name)));
  return second.fault ? first : second;
}
