import { InputError } from '../../core/errors';
import type { Lab, Preset, Sample, Task } from '../../core/lab';
import { memo } from '../../core/memo';
import type { Code, OpenLab } from '../../core/openLab';
import { options, type ParamSpec, type Params } from '../../core/params';
import { mapValues, own } from '../../core/records';
import { reachableFiles } from '../../core/sources';
import { labTitles, loadLab } from '..';
import { captureParams } from '../lib/capture';
import { inFolder } from '../lib/files';
import { library } from '../lib/library';
import { readDeclarations } from './declarations';
import { fork, forkedLab, presetsWith } from './forks';
import { INPUT_KINDS, specOf } from './inputKinds';
import { panelsFor } from './panels';
import { planFor } from './plan';
import { pathOf } from './presets';

const ID = 'scratch';
const ownFiles = {
  ...inFolder(ID, import.meta.glob('./*.wgsl', { query: '?raw', import: 'default', eager: true })),
  ...library,
};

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

/** The labs that code has forked or imported from so far. */
let borrowed: Record<string, Lab> = {};

function mainOf({ params, edits }: Code): string {
  const presets = presetsWith(edits);
  return pathOf((presets.find(({ id }) => id === String(params.template).toLowerCase()) ?? presets[0]).id);
}

const open = {
  fork,

  load: async (code: Code): Promise<void> => {
    const named = [
      forkedLab(code.edits[mainOf(code)] ?? ''),
      ...Object.values(code.edits).flatMap((text) => text.match(/(?<=package::)\w+/g) ?? []),
    ];
    for (const id of named) {
      if (!id || id === ID || !own(labTitles, id) || own(borrowed, id)) continue;
      const lab = await loadLab(id);
      borrowed = { [id]: lab, ...borrowed };
    }
  },

  declaredBy: (code: Code): OpenLab => declare(mainOf(code), code.edits, borrowed),
};

const unforked = memo((origin: Lab): OpenLab => ({
  ...origin,
  load: open.load,
  declaredBy: (code) =>
    forkedLab(code.edits[mainOf(code)] ?? '') ? open.declaredBy(code) : unforked(origin),
  fork,
  referenced: () => true,
}));

const declare = memo((main: string, edits: Code['edits'], others: Record<string, Lab>): OpenLab => {
  const files: Lab['files'] = Object.assign({}, ...Object.values(others).map((lab) => lab.files), ownFiles);
  const sources = reachableFiles({ ...files, ...edits }, main);
  const origin = own(others, forkedLab(sources[main]) ?? '');
  const declared = readDeclarations(main, sources, origin);
  const presets = presetsWith(edits);
  const params = { ...origin?.params, ...declared.params, template: templateParam(presets) };
  const inputs = mapValues(declared.inputs, specOf);
  const card: Sample = {
    id: 'card',
    title: 'Test card',
    make: () => mapValues(declared.inputs, (kind) => INPUT_KINDS[kind].standIn()),
  };
  const isAbout = ({ template }: Params) => template === undefined || pathOf(String(template)) === main;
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
    reference() {
      throw new InputError(
        'A scratch program has no CPU reference: run it without --cpu, and check it with --against',
      );
    },
    ...origin,
    ...open,
    // A fork's views may ask for a job with no edits. That is the program that it came from.
    declaredBy: (code) =>
      origin && Object.keys(code.edits).length === 0 && isAbout(code.params)
        ? unforked(origin)
        : open.declaredBy(code),
    presets,
    program: (given) => mainOf({ params: given, edits }),
    params,
    captureParams,
    files,
    plan,
    inputs: (given) => ({ ...origin?.inputs(given), ...inputs }),
    panels: (task) => [...(origin?.panels(task) ?? []), ...panelsFor(declared, plan(task), Boolean(origin))],
    referenced: origin && ((output) => declared.outputs.every(({ name }) => name !== output)),
  };
}, 6);

export default open.declaredBy({ params: {}, edits: {} });
