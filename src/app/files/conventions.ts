import type { FileRef, ImportSettings, Side } from '../../core/document';
import type { InputSpec } from '../../core/inputs';
import type { Lab } from '../../core/lab';
import { inputSpecsOf } from '../../core/resolve';
import { flippedLike, nearIsOneOf, openConventions, nearIsOneIn } from '../../formats/convention';
import { presetsFor, withPreset, type ImportPreset } from '../../formats/presets';
import type { Proposal } from '../../formats/propose';
import { isPartOfFrame, paramsForLab } from '../../formats/renderSize';
import { proposalFor } from './frameSize';
import { withFile } from './importer';
import { ask, type Answer } from './questions';

// The page's side of choosing conventions: it asks where a file leaves several, and keeps a frame's files in step.

interface FileInput {
  name: string;
  spec: InputSpec;
  ref: FileRef;
}

function fileInputs(lab: Lab, side: Side): FileInput[] {
  return Object.entries(inputSpecsOf(lab, side)).flatMap(([name, spec]) => {
    const ref = side.inputs[name];
    return ref?.kind === 'file' ? [{ name, spec, ref }] : [];
  });
}

/** A typeless texture is looked at afresh, since its type is part of the choice. */
const proposalOf = ({ spec, ref }: FileInput) =>
  proposalFor(ref, spec, { ...ref.settings, typed: undefined });

/** The side with one file's settings replaced, and Reversed Z as they imply. */
export function withSettings(lab: Lab, side: Side, input: string, settings: ImportSettings): Side {
  const isDepth = inputSpecsOf(lab, side)[input].accepts === 'depth';
  return {
    ...side,
    inputs: { ...side.inputs, [input]: { ...(side.inputs[input] as FileRef), settings } },
    params: { ...side.params, ...(isDepth && paramsForLab(lab, { nearIsOne: nearIsOneOf(settings) })) },
  };
}

const QUESTIONS: Record<string, string | undefined> = {
  depth:
    'The file does not say which way its depth runs, or in what unit. Pick the picture in which near things are light and far things dark.',
  motion:
    'The file does not say which engine wrote it. Each line runs, at its true length, from a dot to where that point was in the previous frame.',
};

/** Shows the presets as pictures, and gives the one that the user picks. */
function askConvention(
  input: FileInput,
  { picture }: Proposal,
  presets: ImportPreset[],
): Promise<ImportPreset | undefined> {
  const {
    ref,
    spec: { accepts: kind, dtype, label },
  } = input;
  const answerFor = (preset: ImportPreset): Answer<ImportPreset> => ({
    value: preset,
    label: preset.label,
    detail: preset.holds,
  });
  const pictured = (preset: ImportPreset) => {
    const settings = withPreset(ref.settings, preset, picture?.typeless);
    const preview = withFile(ref, (api, file) => api.preview(file, { accepts: kind, dtype }, settings));
    return { ...answerFor(preset), picture: { kind, nearIsOne: nearIsOneOf(settings), preview } };
  };
  return ask({
    title: `How should ${ref.name} (${label}) be read?`,
    text:
      QUESTIONS[kind ?? ''] ??
      'The file does not say what its values stand for. Pick the picture that looks right.',
    answers: presets.map(pictured),
    others: isPartOfFrame(input.spec)
      ? presetsFor(kind)
          .filter((preset) => !presets.includes(preset))
          .map(answerFor)
      : [],
  });
}

/** The side after the user has chosen `preset` for one file. If it is an engine's, the frame's other file follows. */
export async function withChosenConvention(
  lab: Lab,
  before: Side,
  name: string,
  preset: ImportPreset,
): Promise<Side | undefined> {
  const inputs = fileInputs(lab, before);
  const chosen = inputs.find((input) => input.name === name)!;
  const { picture } = await proposalOf(chosen);
  let side = withSettings(lab, before, name, withPreset(chosen.ref.settings, preset, picture?.typeless));
  if (!preset.engine) return side;
  for (const other of inputs.filter(
    ({ spec }) => isPartOfFrame(spec) && spec.accepts !== chosen.spec.accepts,
  )) {
    const { settings } = other.ref;
    // Settings that were typed by hand stay.
    if (settings.preset === undefined) continue;
    const proposal = await proposalOf(other);
    const open = openConventions(lab, other.spec.accepts, proposal.evidence!, { partner: preset.id });
    const ofEngine = open.filter(({ engine }) => engine === preset.engine);
    let followed = settings;
    if (ofEngine.length > 0 && !ofEngine.some(({ id }) => id === settings.preset)) {
      const next = ofEngine.length === 1 ? ofEngine[0] : await askConvention(other, proposal, ofEngine);
      if (!next) return undefined;
      followed = withPreset(settings, next, proposal.picture?.typeless);
    }
    if (other.spec.accepts === 'depth') followed = { ...followed, flipY: preset.start?.flipY };
    side = withSettings(lab, side, other.name, followed);
  }
  return side;
}

/** Lets the user choose again among the conventions that a file allows. */
export async function withConventionAsked(lab: Lab, side: Side, name: string): Promise<Side | undefined> {
  const input = fileInputs(lab, side).find((each) => each.name === name)!;
  const proposal = await proposalOf(input);
  const { candidates } = proposal.evidence!;
  const presets = presetsFor(input.spec.accepts).filter(({ id }) => candidates.includes(id));
  const preset = await askConvention(input, proposal, presets);
  return preset && withChosenConvention(lab, side, name, preset);
}

/** The preset of the frame's other file, if that was a choice and not just what the file proves. */
async function partnerOf(lab: Lab, side: Side, { spec }: FileInput): Promise<string | undefined> {
  const other = fileInputs(lab, side).find(
    (each) => isPartOfFrame(each.spec) && each.spec.accepts !== spec.accepts,
  );
  if (!isPartOfFrame(spec) || other?.ref.settings.preset === undefined) return undefined;
  const { candidates } = (await proposalOf(other)).evidence!;
  const { preset } = other.ref.settings;
  return candidates.length === 1 && candidates[0] === preset ? undefined : preset;
}

/** Gives each of the `opened` inputs its convention. Nothing, if the user cancels. */
export async function withConventions(lab: Lab, before: Side, opened: string[]): Promise<Side | undefined> {
  // Motion comes first, since its engine settles the depth too.
  const inputs = fileInputs(lab, before)
    .filter(({ name }) => opened.includes(name))
    .toSorted((a, b) => Number(b.spec.accepts === 'motion') - Number(a.spec.accepts === 'motion'));
  let side: Side | undefined = before;
  for (const input of inputs) {
    const { name, spec, ref } = input;
    const proposal = await proposalOf(input);
    const { evidence, picture } = proposal;
    if (!evidence?.candidates.length) continue;
    const partner = await partnerOf(lab, side, input);
    // Reversed Z as it stands may describe an earlier file, so it only decides where nothing would be asked.
    const nearIsOne = evidence.usual ? nearIsOneIn(lab, side.params) : undefined;
    const open = openConventions(lab, spec.accepts, evidence, { partner, nearIsOne });
    if (open.length === 1) {
      const settings = flippedLike(
        spec.accepts,
        withPreset(ref.settings, open[0], picture?.typeless),
        partner,
      );
      side = withSettings(lab, side, name, settings);
      continue;
    }
    const preset = await askConvention(input, proposal, open);
    side = preset && (await withChosenConvention(lab, side, name, preset));
    if (!side) return undefined;
  }
  return side;
}
