import type { ImportSettings, Side } from '../core/document';
import type { CaptureFacts, InputSpec, InputSpecs } from '../core/inputs';
import type { Lab } from '../core/lab';
import type { Params } from '../core/params';
import { own } from '../core/records';
import type { Size } from './picture';
import type { Proposal } from './propose';

export function isPartOfFrame(spec?: Pick<InputSpec, 'accepts'>): boolean {
  return spec?.accepts === 'depth' || spec?.accepts === 'motion';
}

/** The facts as the parameters that this lab keeps them in. */
export function paramsForLab({ captureParams, params }: Lab, facts: CaptureFacts = {}): Params {
  const entries = Object.entries(captureParams ?? {}).flatMap(([fact, name]) => {
    const [value, spec] = [facts[fact as keyof CaptureFacts], own(params, name)];
    if (value === undefined || !spec) return [];
    // A program may keep a flag as a number.
    return [[name, spec.kind === 'boolean' ? value : Number(value)]];
  });
  return Object.fromEntries(entries);
}

/** Where a lab takes a frame's depth or motion, its other pictures must show the same window of an OpenEXR file. */
export function inFrameWindow(specs: InputSpecs, { settings, picture }: Proposal): ImportSettings {
  return picture?.hasDisplayWindow && Object.values(specs).some(isPartOfFrame)
    ? { window: 'display', ...settings }
    : settings;
}

/**
 * Brings a frame's depth and motion to one size: `wanted`, or else the largest that any has or is enlarged to.
 * A capture that had to grow was made at render size, and the facts say so.
 * `sizes` has the stored size of each file by input; files of another shape of frame are left for the lab to refuse.
 */
export function enlargeTogether(
  specs: Record<string, Pick<InputSpec, 'accepts'>>,
  inputs: Side['inputs'],
  sizes: Record<string, Size>,
  wanted?: Size,
): { inputs: Side['inputs']; facts: CaptureFacts } {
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
    return { inputs, facts: {} };

  const sized = frames.map(({ name, ref, stored }) => {
    const { size: _, ...others } = ref.settings;
    const settings: ImportSettings = String(stored) === String(size) ? others : { ...others, size };
    return [name, { ...ref, settings }];
  });
  const grew = size[0] > render[0] && size[1] >= render[1];
  return {
    inputs: { ...inputs, ...Object.fromEntries(sized) },
    facts: grew ? { capturedWidth: render[0], capturedHeight: render[1] } : {},
  };
}
