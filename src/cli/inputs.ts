import { basename } from 'node:path';
import type { FileRef, ImportSettings, Side } from '../core/document';
import { blaming, InputError } from '../core/errors';
import { specNamed, type InputSpecs } from '../core/inputs';
import type { Lab } from '../core/lab';
import type { Params } from '../core/params';
import { omit } from '../core/records';
import { checkOperation, inputSpecsOf } from '../core/resolve';
import { isVariableKind } from '../core/variableFile';
import {
  describeConvention,
  inputsInStep,
  nearIsOneIn,
  nearIsOneOf,
  reversedParamOf,
} from '../formats/convention';
import { RAW_BYTES } from '../formats/importField';
import { proposeImport, type Proposal } from '../formats/propose';
import { enlargeTogether, inFrameWindow, isPartOfFrame, paramsForLab } from '../formats/renderSize';
import type { Size } from '../formats/picture';
import { splitAssignment } from './assignment';
import { settleConventions, type InputFile } from './conventions';
import { parseImportFlags } from './importFlag';
import type { DiskLoader } from './loader';
import { readInputFile } from './sideFiles';
import { warn } from './terminal';

export interface InputFlags {
  in?: string[];
  import?: string[];
}

/** Lays the files of `--in` over a side. `flagged` has the parameters that flags gave, which the side has already. */
export async function addInputs(
  lab: Lab,
  side: Side,
  flags: InputFlags,
  flagged: Params,
  loader: DiskLoader,
): Promise<void> {
  if (flags.in) checkOperation(lab, side);
  const paths = new Map((flags.in ?? []).map((text) => splitAssignment('--in', text)));
  const { engine, imports } = await parseImportFlags(flags.import ?? []);
  const stray = [...imports.keys()].find((name) => !paths.has(name));
  if (stray) throw new InputError(`--import ${stray} needs --in ${stray}=FILE`);
  const specs: InputSpecs = {
    ...inputSpecsOf(lab, side),
    ...(lab.bundle && { [lab.bundle.name]: { ...RAW_BYTES, label: lab.bundle.label } }),
  };

  const files: InputFile[] = [];
  for (const [name, path] of paths)
    files.push(await readInput(name, specs, path, imports.get(name), side, loader));
  if (engine && !files.some(({ spec }) => isPartOfFrame(spec)))
    throw new InputError(`--import ${engine} is for depth and motion files, and --in gives none`);
  await settleConventions(lab, files, { engine, nearIsOne: reversedIn(lab, side.params) });

  const implied: Params = {};
  for (const { name, spec, bytes, ref, linked } of files) {
    side.inputs[name] = ref;
    side.sample = undefined;
    if (linked) continue;
    if (spec.accepts === 'depth')
      Object.assign(implied, paramsForLab(lab, { nearIsOne: nearIsOneOf(ref.settings) }));
    // The convention may have given a typeless texture its type, so the texels are looked at only now.
    const texel = spec.paramsFor && (await proposeImport(bytes, spec, ref.settings)).texel;
    if (texel) Object.assign(implied, spec.paramsFor!(texel));
  }
  side.params = { ...side.params, ...omit(implied, ...Object.keys(flagged)) };
  const nearIsOne = reversedIn(lab, flagged);
  if (nearIsOne !== undefined) side.inputs = inputsInStep(specs, side.inputs, nearIsOne);

  for (const { name, spec, title, proposal, linked } of files) {
    const { settings } = side.inputs[name] as FileRef;
    const { channels = [], part } = settings;
    // The set-up's own lines give only a type and a shape, which every layer of the file shares.
    if (!linked && isVariableKind(spec.accepts) && hasLayers(proposal))
      warn(`Reading ${title} from ${channels.join(', ')}${part ? ` of the part ${part}` : ''}`);
    if (!linked && (proposal.evidence ?? settings.preset))
      warn(
        `Reading ${title} as ${settings.preset ?? 'given'}: ${describeConvention(spec.accepts, settings)}`,
      );
  }
  enlarge(lab, side, specs, files, Boolean(flags.import));
}

function hasLayers({ picture }: Proposal): boolean {
  return picture !== undefined && (picture.parts.length > 1 || picture.channelNames.length > 4);
}

/** The lab's Reversed Z, if `params` sets it. */
function reversedIn(lab: Lab, params: Params): boolean | undefined {
  const name = reversedParamOf(lab);
  return name !== undefined && name in params ? nearIsOneIn(lab, params) : undefined;
}

async function readInput(
  name: string,
  specs: InputSpecs,
  path: string,
  given: ImportSettings | undefined,
  side: Side,
  loader: DiskLoader,
): Promise<InputFile> {
  const spec = specNamed(specs, name);
  const bytes = await readInputFile(path);
  const hash = await loader.add(bytes);
  const earlier = side.inputs[name];
  // The very file that a link asks for is read as the link says.
  const inherited = earlier?.kind === 'file' && earlier.hash === hash ? earlier.settings : undefined;
  const proposal = await blaming(path, () => proposeImport(bytes, spec, { ...inherited, ...given }));
  const settings = inherited ? { ...inherited, ...given } : inFrameWindow(specs, proposal);
  const ref: FileRef = { kind: 'file', name: basename(path), hash, settings };
  const linked = inherited !== undefined && given?.preset === undefined && !given?.linearDepth;
  return { name, spec, bytes, ref, title: loader.titleOf(name, spec, ref), given, proposal, linked };
}

/** Brings depth and motion to one size. An array of the wrong shape is a mistake to report, unless `arraysToo`. */
function enlarge(lab: Lab, side: Side, specs: InputSpecs, files: InputFile[], arraysToo: boolean): void {
  const sizes: Record<string, Size> = {};
  for (const { name, proposal } of files) {
    const { picture } = proposal;
    if (picture && (picture.format !== '.npy' || arraysToo)) sizes[name] = [picture.width, picture.height];
  }
  const { inputs, facts } = enlargeTogether(specs, side.inputs, sizes);
  if (facts.capturedWidth) warn(`Enlarging from ${facts.capturedWidth} × ${facts.capturedHeight}`);
  side.inputs = inputs;
  const sized = paramsForLab(lab, facts);
  side.params = { ...side.params, ...omit(sized, ...Object.keys(side.params)) };
}
