import { followsFirstRules } from '../../core/directiveLines';
import type { Code } from '../../core/document';
import type { InputSpec, InputSpecs } from '../../core/inputs';
import type { Lab, LabMaker, Preset, Sample, Task } from '../../core/lab';
import { alike, memo } from '../../core/memo';
import { options, type ParamSpec } from '../../core/params';
import { programFiles, withChoices } from '../../core/sources';
import { captureParams } from '../lib/capture';
import { labFiles } from '../lib/files';
import { goesDown, readDeclarations, type Declarations, type Input } from './declarations';
import { fileSpecFor } from './fitInput';
import { forkedLab, presetsWith } from './forks';
import { specOf } from './inputKinds';
import { panelsFor } from './panels';
import { planFor, setupFor } from './plan';
import type { Analysis } from './planning';
import { pathOf } from './presets';
import { readSettings } from './settings';
import { readShader, tolerate, type Shader } from './shader';
import { standInsFor, withPicture } from './standIns';
import { clockAt, pointAt } from './suppliedParams';
import { translateSources } from './translated';
import { assignFields } from './variables';

const ID = 'scratch';
const ownFiles = labFiles(
  ID,
  import.meta.glob('./*.{wgsl,hlsl,slang,comp,glsl}', { query: '?raw', import: 'default', eager: true }),
);

function templateParam(presets: Preset[]): ParamSpec {
  return {
    kind: 'choice',
    label: 'Template',
    help: 'The file that runs.',
    options: options(...presets.map(({ id }) => id)),
    default: presets[0].id,
    shown: () => false,
  };
}

function mainOf({ params, edits, shader }: Code): string {
  if (shader?.main !== undefined && Object.hasOwn(edits, shader.main)) return shader.main;
  const presets = presetsWith(edits);
  return pathOf((presets.find(({ id }) => id === String(params.template).toLowerCase()) ?? presets[0]).id);
}

/** `given` are the names that have a value. A member that the lab would supply is the user's once it is among them. */
function analyse(shader: Shader, entry: string | undefined, given: string[], origin?: Lab): Analysis {
  const declared = readDeclarations(shader, Boolean(origin), entry);
  if (!origin) tolerate(declared, () => assignFields(declared, shader, shader.isOwn));
  return { ...readSettings(shader, declared, given, origin), shader, declared, isFork: Boolean(origin) };
}

function inputSpecs({ inputs }: Declarations): InputSpecs {
  const specFor = ({ name, kind, role, binding }: Input): InputSpec => {
    const spec = kind === 'file' ? { ...fileSpecFor(binding), label: name } : specOf(kind, name);
    return role === 'read' ? spec : { ...spec, optional: true, spare: true };
  };
  return Object.fromEntries([...inputs.values()].map((input) => [input.name, specFor(input)]));
}

/** Whether a buffer with no file is more likely a picture than a list. */
function usesPictures({ declared, settings }: Analysis): boolean {
  return (
    goesDown(declared) || settings.some((each) => each.source === 'supplied' && each.supply.kind === 'size')
  );
}

function declare(
  shader: Shader,
  code: Omit<Code, 'params'>,
  given: string[],
  files: Lab['files'],
  origin?: Lab,
): Lab {
  const analysis = analyse(shader, code.shader?.entry, given, origin);
  const { declared, keeps } = analysis;
  const presets = presetsWith(code.edits);
  const params = { ...origin?.params, ...analysis.params, template: templateParam(presets) };
  const inputs = inputSpecs(declared);
  const card: Sample = {
    id: 'card',
    title: 'Test card',
    make: () => standInsFor(declared, usesPictures(analysis)),
  };
  const meadow: Sample = {
    id: 'meadow',
    title: 'Meadow',
    from: 'motion-meadow.npz',
    make: ({ colour }) => withPicture(card.make!({}), colour),
  };
  const plan = (task: Task) => planFor(analysis, params, task, origin?.plan(task));
  return {
    id: ID,
    samples: [card, meadow],
    explain: () => ({
      steps: [
        {
          title: 'Ask the kernel',
          text: 'Press Debug to step through the invocation that wrote this texel. Or put the cursor on an expression and press Watch, to see it in every invocation.',
        },
      ],
    }),
    ...origin,
    declaredInCode: true,
    fault: declared.fault,
    translated: shader.sources.translated,
    presets,
    ...(analysis.hasClock && { clock: ({ frame }) => clockAt(Number(frame), keeps) }),
    ...(analysis.hasPointer && { pointAt }),
    program: (chosen) => mainOf({ ...code, params: chosen }),
    params,
    captureParams,
    files,
    plan,
    setup: (task) => setupFor(analysis, params, task, () => origin?.plan(task)),
    inputs: (chosen) => ({ ...origin?.inputs(chosen), ...inputs }),
    panels: (task) => [
      ...(origin?.panels(task) ?? []),
      ...panelsFor(declared, plan(task), task.inputs, Boolean(origin)),
    ],
  };
}

/** A slider move gives the same lab, and so the same sample, whose fields are then not uploaded again. */
const declareOnce = memo(declare, 6, alike);

const makeLab: LabMaker = async (code, ported) => {
  const { edits, shader: choices } = code;
  const main = mainOf(code);
  const originId = forkedLab(edits[main] ?? '');
  const named = new Set([
    originId ?? '',
    ...Object.values(edits).flatMap((text) => text.match(/(?<=package::)\w+/g) ?? []),
  ]);
  const others = (await Promise.all([...named].map(ported))).filter((lab) => lab !== undefined);
  const files: Lab['files'] = Object.assign({}, ...others.map((lab) => lab.files), ownFiles);

  const sources = withChoices(programFiles(files, code, main), choices);
  const isOwn = choices !== undefined && !followsFirstRules(sources.setup);
  const given = Object.keys(code.params).sort();
  const shader = await readShader(await translateSources(sources, choices, given), isOwn);
  const origin = others.find(({ id }) => id === originId);
  return declareOnce(shader, { edits, shader: choices }, given, files, origin);
};

export default makeLab;
