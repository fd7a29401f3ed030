import type { Code } from '../../core/document';
import type { Lab, LabMaker, PortedLab, Preset, Sample, Task } from '../../core/lab';
import { alike, memo } from '../../core/memo';
import { options, type ParamSpec } from '../../core/params';
import { mapValues } from '../../core/records';
import { reachableFiles } from '../../core/sources';
import { captureParams } from '../lib/capture';
import { labFiles } from '../lib/files';
import { readDeclarations } from './declarations';
import { forkedLab, presetsWith } from './forks';
import { INPUT_KINDS, specOf } from './inputKinds';
import { panelsFor } from './panels';
import { planFor } from './plan';
import { pathOf } from './presets';
import { clockAt, pointAt } from './suppliedParams';

const ID = 'scratch';
const ownFiles = labFiles(
  ID,
  import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true }),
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

function mainOf({ params, edits }: Code): string {
  const presets = presetsWith(edits);
  return pathOf((presets.find(({ id }) => id === String(params.template).toLowerCase()) ?? presets[0]).id);
}

/** `others` are the labs that the code forks or imports from. */
function declare(main: string, edits: Code['edits'], others: PortedLab[]): Lab {
  const files: Lab['files'] = Object.assign({}, ...others.map((lab) => lab.files), ownFiles);
  const sources = reachableFiles({ ...files, ...edits }, main);
  const originId = forkedLab(sources[main]);
  const origin = others.find(({ id }) => id === originId);
  const declared = readDeclarations(main, sources, origin);
  const presets = presetsWith(edits);
  const params = { ...origin?.params, ...declared.params, template: templateParam(presets) };
  const inputs = mapValues(declared.inputs, specOf);
  const card: Sample = {
    id: 'card',
    title: 'Test card',
    make: () => mapValues(declared.inputs, (kind) => INPUT_KINDS[kind].standIn()),
  };
  const plan = (task: Task) => planFor(declared, params, task, origin?.plan(task));
  return {
    id: ID,
    samples: [card],
    explain: () => ({
      steps: [
        {
          title: 'Ask the kernel',
          text: 'Put the cursor on any expression and press Watch. It lists the values that the expression has at this texel.',
        },
      ],
    }),
    ...origin,
    declaredInCode: true,
    presets,
    ...(declared.params.frame && { clock: ({ frame }) => clockAt(Number(frame), Boolean(declared.keeps)) }),
    ...(declared.params.pointer && { pointAt }),
    program: (given) => mainOf({ params: given, edits }),
    params,
    captureParams,
    files,
    plan,
    inputs: (given) => ({ ...origin?.inputs(given), ...inputs }),
    panels: (task) => [...(origin?.panels(task) ?? []), ...panelsFor(declared, plan(task), Boolean(origin))],
  };
}

/** A slider move gives the same lab, and so the same sample, whose fields are then not uploaded again. */
const declareOnce = memo(declare, 6, alike);

const makeLab: LabMaker = async (code, ported) => {
  const main = mainOf(code);
  const named = new Set([
    forkedLab(code.edits[main] ?? '') ?? '',
    ...Object.values(code.edits).flatMap((text) => text.match(/(?<=package::)\w+/g) ?? []),
  ]);
  const others = await Promise.all([...named].map(ported));
  return declareOnce(
    main,
    code.edits,
    others.filter((lab) => lab !== undefined),
  );
};

export default makeLab;
