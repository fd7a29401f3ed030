import type { ImportSettings, Side } from '../core/document';
import type { InputSpecs } from '../core/inputs';
import type { Lab } from '../core/lab';
import type { Params } from '../core/params';
import { mapValues, own } from '../core/records';
import { earlyParams } from '../core/resolve';
import type { Evidence } from './evidence';
import { engineOf, presetNamed, presetsFor, type ImportPreset, type Kind } from './presets';

// Chooses a file's convention from what the file and the user have said, and keeps depth and Reversed Z in step.

/** What the user has said that bears on a file. */
export interface Hints {
  /** The name of the preset that was chosen for the frame's other file. */
  partner?: string;
  /** The lab's Reversed Z, if the user has set it. */
  nearIsOne?: boolean;
}

/** The parameter that says which way depth runs, if the lab has one. */
export function reversedParamOf({ captureParams, params }: Lab): string | undefined {
  const name = captureParams?.nearIsOne;
  return name !== undefined && own(params, name) ? name : undefined;
}

/** The lab's Reversed Z under these parameters, or by default. */
export function nearIsOneIn(lab: Lab, params: Params): boolean {
  const name = reversedParamOf(lab);
  return name !== undefined && Boolean(earlyParams(lab, params)[name]);
}

/** The presets that are still possible. If there are several, the user must choose. */
export function openConventions(lab: Lab, kind: Kind, evidence: Evidence, hints: Hints = {}): ImportPreset[] {
  const { candidates, usual } = evidence;
  const named = (...ids: string[]) => ids.map((id) => presetNamed(kind, id));
  if (candidates.length <= 1) return named(...candidates);
  const ofEngine = hints.partner === undefined ? [] : presetsOfEngine(kind, candidates, hints.partner);
  if (ofEngine.length > 0) return ofEngine;
  const nearIsOne = hints.nearIsOne ?? (usual !== undefined && nearIsOneIn(lab, {}));
  if (nearIsOne && candidates.includes('reversed')) return named('reversed');
  if (usual) return named(usual);
  // Without a Reversed Z to set, both kinds of device depth give the same input.
  const mayBeReversed = hints.nearIsOne === undefined && reversedParamOf(lab) !== undefined;
  return named(...candidates.filter((id) => id !== 'reversed' || mayBeReversed));
}

/** Unreal's depth does not tell which of its two encodings the motion has, so that name leaves both. */
function presetsOfEngine(kind: Kind, candidates: string[], name: string): ImportPreset[] {
  const engine = engineOf(name);
  if (!engine) return [];
  const isAllowed = ({ id, nearIsOne }: ImportPreset) =>
    candidates.includes(id) || (kind === 'depth' && candidates.includes(nearIsOne ? 'reversed' : 'distance'));
  const presets = presetsFor(kind).filter((preset) => preset.engine === engine && isAllowed(preset));
  const exact = presets.filter(({ id }) => id === name && name !== engine);
  return exact.length > 0 ? exact : presets;
}

/** Depth that proves its own convention is still upside down if the engine's motion is. */
export function flippedLike(kind: Kind, settings: ImportSettings, partner?: string): ImportSettings {
  if (kind !== 'depth' || partner === undefined || !engineOf(partner)) return settings;
  return { ...settings, ...(presetNamed(kind, partner).start?.flipY && { flipY: true }) };
}

/** Whether depth that is read with these settings is 1 at the near plane, if they say. */
export function nearIsOneOf({ preset, linearDepth }: ImportSettings): boolean | undefined {
  return linearDepth?.reversed ?? presetsFor('depth').find(({ id }) => id === preset)?.nearIsOne;
}

/** Depth's settings for a lab whose Reversed Z is `nearIsOne`: distances are converted to suit it. */
export function withNearIsOne(settings: ImportSettings, nearIsOne: boolean): ImportSettings {
  const { linearDepth } = settings;
  if (linearDepth) return { ...settings, linearDepth: { ...linearDepth, reversed: nearIsOne } };
  if (nearIsOneOf(settings) !== !nearIsOne) return settings;
  return { ...settings, preset: nearIsOne ? 'reversed' : 'device' };
}

/** The inputs after the user has set Reversed Z. */
export function inputsInStep(specs: InputSpecs, inputs: Side['inputs'], nearIsOne: boolean): Side['inputs'] {
  return mapValues(inputs, (ref, name) =>
    ref.kind === 'file' && own(specs, name)?.accepts === 'depth'
      ? { ...ref, settings: withNearIsOne(ref.settings, nearIsOne) }
      : ref,
  );
}

/** Words for how a file is read, such as "Distances, with the near plane at 0.1". */
export function describeConvention(kind: Kind, settings: ImportSettings): string {
  const { preset, linearDepth, scale, offset } = settings;
  const unnamed = linearDepth
    ? 'Distances'
    : (scale ?? offset)
      ? 'Values scaled by hand'
      : 'Values as stored';
  const label = preset === undefined ? unnamed : presetNamed(kind, preset).label;
  return linearDepth ? `${label}, with the near plane at ${linearDepth.near}` : label;
}
