import type { ImportSettings, Side } from '../core/document';
import type { InputSpec } from '../core/inputs';
import type { Lab } from '../core/lab';
import type { Params } from '../core/params';
import { filterValues, own } from '../core/records';

export type Size = [width: number, height: number];

export function isPartOfFrame(spec?: Pick<InputSpec, 'accepts'>): boolean {
  return spec?.accepts === 'depth' || spec?.accepts === 'motion';
}

/** Those of an import's parameters that this lab has. */
export function paramsForLab(lab: Lab, params: Params = {}): Params {
  return filterValues(params, (_, name) => Object.hasOwn(lab.params, name));
}

/**
 * Brings a frame's depth and motion to one size: `wanted`, or else the largest that any has or is enlarged to.
 * A capture that had to grow was made at render size, and the parameters say so.
 * `sizes` has the stored size of each file by input; files of another shape of frame are left for the lab to refuse.
 */
export function enlargeTogether(
  specs: Record<string, Pick<InputSpec, 'accepts'>>,
  inputs: Side['inputs'],
  sizes: Record<string, Size>,
  wanted?: Size,
): { inputs: Side['inputs']; params: Params } {
  const frames = Object.entries(inputs).flatMap(([name, ref]) => {
    return isPartOfFrame(own(specs, name)) && ref.kind === 'file' && sizes[name]
      ? { name, ref, stored: sizes[name] }
      : [];
  });
  const byWidth = (all: Size[]) => all.toSorted((a, b) => a[0] - b[0]);
  const size = wanted ?? byWidth(frames.map(({ ref, stored }) => ref.settings.size ?? stored)).at(-1);
  const [render] = byWidth(frames.map(({ stored }) => stored));
  // Render sizes are rounded, so the two shapes agree only to within a texel or so.
  const alike = ([width, height]: Size) => Math.abs((width * size![1]) / size![0] - height) <= 2;
  if (!size || !render || !(wanted || frames.every(({ stored }) => alike(stored))))
    return { inputs, params: {} };

  const sized = frames.map(({ name, ref, stored }) => {
    const { size: _, ...others } = ref.settings;
    const settings: ImportSettings = String(stored) === String(size) ? others : { ...others, size };
    return [name, { ...ref, settings }];
  });
  const grew = size[0] > render[0] && size[1] >= render[1];
  return {
    inputs: { ...inputs, ...Object.fromEntries(sized) },
    params: grew ? { renderWidth: render[0], renderHeight: render[1] } : {},
  };
}
