import { typeToString } from 'wesl/core';
import type { Fields } from '../../core/field';
import type { Lab } from '../../core/lab';
import type { ParamSpec, ParamTable } from '../../core/params';
import { own } from '../../core/records';
import type { VariableFile } from '../../core/variableFile';
import { allSteps, scheduledNames } from '../../engine/program/directives';
import { fieldNameFor } from '../../engine/program/fieldNames';
import { isTexture } from '../../engine/program/variables';
import { capturedValue } from './captured';
import { controlFor } from './controls';
import { checkRoom, type Declarations } from './declarations';
import { gridOfArray } from './elements';
import { namesOf, settablesOf, type Settable } from './members';
import { tolerate, type Shader } from './shader';
import { FIRST_SUPPLIED, isPictureSize, supplyFor, type Supply } from './suppliedNames';
import { clockParams, pointerParam, sizeParam } from './suppliedParams';
import { fieldsIn } from './variables';

/** A member or an override, with where its value comes from. */
export type Setting = Settable &
  (
    | { source: 'control'; param: string; isGiven: boolean; inPlaceOf?: Supply }
    | { source: 'supplied'; supply: Supply }
    /** A `let` line or a loop has its name. */
    | { source: 'directive' }
    /** An override that nothing gives a value. */
    | { source: 'default' }
    /** The engine finds it by its name alone: in a fork, and under the first release's rules. */
    | { source: 'name' }
  );

export interface Settings {
  settings: Setting[];
  params: ParamTable;
  /** A buffer carries over from one frame to the next. */
  keeps: boolean;
  /** The parameters `frame` and `pointer` are the lab's own, and not the controls of members. */
  hasClock: boolean;
  hasPointer: boolean;
  /** The sides, of `width` and `height`, that the user has set for the outputs. */
  givenSides: string[];
}

const SIDES = ['width', 'height'] as const;

/** Makes the lab's parameters. `given` are the names that the user has given a value. */
export function readSettings(
  shader: Shader,
  declared: Declarations,
  given: string[],
  origin?: Lab,
): Settings {
  const { firstRules } = shader;
  const asked = firstRules || origin || !shader.sources.edited ? [] : given;
  const settables = settablesOf(shader, declared, asked);
  const scheduled = scheduledNames(declared.steps);
  const bound = new Set(
    allSteps(declared.steps).flatMap((step) => (step.kind === 'bind' ? step.variable : [])),
  );
  const all = fieldsIn(declared);
  const fields = {
    inputs: [...declared.inputs.keys()],
    outputs: [...declared.outputs.keys()],
    isField: (name: string) => fieldNameFor(name, 'read', (field) => all.has(field)) !== undefined,
  };

  const sourceOf = (each: Settable): Setting[] => {
    const { name, path, annotation, override, uniform } = each;
    const ending = (uniform?.member.name ?? override!.declaredName).slice(name.length);
    const givenAs = namesOf(each)
      .flatMap((word) => [word, word + ending])
      .find((word) => asked.includes(word));
    const control: Control = {
      ...each,
      source: 'control',
      param: givenAs ?? name,
      isGiven: givenAs !== undefined,
    };
    const keepsDefault = override?.hasDefault && !annotation;
    const isScheduled = (scheduled.has(name) && each.type.kind === 'scalar') || scheduled.has(path);
    if (isScheduled && (givenAs !== path || path === name)) return [{ ...each, source: 'directive' }];
    if (origin)
      return [annotation && !Object.hasOwn(origin.params, name) ? control : { ...each, source: 'name' }];
    if (firstRules)
      return [FIRST_SUPPLIED.test(name) || keepsDefault ? { ...each, source: 'name' } : control];
    if (uniform && bound.has(uniform.variable)) return [];

    const supply = annotation ? undefined : supplyFor(each, fields);
    // The clock's frame and the pointer are parameters under these very names.
    const isOwnParam =
      givenAs === name && !keepsDefault && supply?.kind === name && (name === 'frame' || name === 'pointer');
    if (givenAs !== undefined && !isOwnParam) return [{ ...control, inPlaceOf: supply }];
    if (!each.used && !annotation) return [];
    if (keepsDefault && supply?.kind !== 'size' && supply?.kind !== 'engine')
      return [{ ...each, source: 'default' }];
    return [supply ? { ...each, source: 'supplied', supply } : control];
  };
  const settings = settables.flatMap(sourceOf);

  const follows = (kind: string) =>
    !Object.hasOwn(origin?.params ?? {}, kind) &&
    settings.some((each) =>
      each.source === 'supplied'
        ? each.supply.kind === kind
        : each.source === 'name' && each.name === kind && !each.override?.hasDefault,
    );
  const keeps = shader.lines.some(({ keyword }) => keyword === 'keep');
  const namesClock =
    !firstRules &&
    !origin &&
    shader.lines.some(({ words }) => /[:=<] ?.*\b(frame|time)\b|\bif .*\b(frame|time)\b/.test(words));
  const controls = settings.filter((each) => each.source === 'control');
  const isOwn = (name: string) => controls.some(({ param }) => param === name) || scheduled.has(name);
  const hasClock =
    keeps || follows('time') || follows('frame') || (namesClock && !isOwn('frame') && !isOwn('time'));
  const hasPointer = follows('pointer');
  const ofLab: ParamTable = {
    ...(hasClock && clockParams(keeps)),
    ...(hasPointer && { pointer: pointerParam }),
  };

  if (!firstRules && !origin) separateNamesakes(controls, ['template', ...Object.keys(ofLab)]);
  const params = controlsOf(controls, declared, firstRules);
  const sides = origin ? [] : SIDES.filter((side) => !Object.hasOwn(params, side));
  const givenSides = sides.filter((side) => asked.includes(side) && !hasSurePicture(declared, firstRules));
  const forced = shader.isOwn ? sides.filter((side) => asked.includes(side)) : [];
  const wanted =
    !hasSurePicture(declared, firstRules) &&
    (firstRules || givenSides.length > 0 || needsSize(shader, declared, settings));
  for (const side of wanted ? sides : forced) {
    const inCode = firstRules
      ? undefined
      : tolerate(declared, () => shader.constants.get(side)?.(() => undefined));
    params[side] = sizeParam(side, (inputs) => pictureSide(side, declared, inputs) ?? inCode);
  }
  return {
    settings,
    params: { ...params, ...ofLab },
    keeps,
    hasClock,
    hasPointer,
    givenSides: [...givenSides, ...forced],
  };
}

type Control = Extract<Setting, { source: 'control' }>;

/** Members of one name share a control if they are alike. Otherwise each goes by its path. */
function separateNamesakes(controls: Control[], reserved: string[]): void {
  const groups = new Map<string, Control[]>();
  for (const control of controls) groups.set(control.param, [...(groups.get(control.param) ?? []), control]);
  for (const [param, group] of groups) {
    const types = new Set(group.map(({ type }) => typeToString(type)));
    const annotations = new Set(group.flatMap(({ annotation }) => annotation ?? []));
    if (types.size === 1 && annotations.size <= 1 && !reserved.includes(param)) continue;
    for (const control of group) {
      control.param = reserved.includes(control.path) ? `${control.path}_` : control.path;
      control.isGiven &&= control.param === param;
    }
  }
}

function controlsOf(controls: Control[], declared: Declarations, firstRules: boolean): ParamTable {
  const deciding = new Map<string, Control>();
  for (const control of controls)
    if (firstRules || control.annotation || !deciding.has(control.param))
      deciding.set(control.param, control);
  const params: ParamTable = {};
  tolerate(declared, () => {
    for (const [index, control] of [...deciding.values()].entries()) {
      checkRoom('control', control.param, index, control.place());
      const spec = tolerate(declared, () => controlFor(control, control.param));
      if (spec) params[control.param] = startingFromCapture(spec, control, declared);
    }
  });
  return params;
}

/** While its uniform is filled from a file, a control starts at the file's value. */
function startingFromCapture(spec: ParamSpec, control: Control, declared: Declarations): ParamSpec {
  const takesFile = control.uniform && declared.inputs.get(control.uniform.variable)?.role === 'uniform';
  if (!takesFile || spec.kind === 'boolean' || spec.kind === 'choice') return spec;
  const start = (_params: unknown, inputs: Fields) => capturedValue(control, inputs) ?? spec.default;
  return { ...spec, default: start } as ParamSpec;
}

/** Whether some input is a picture whatever file it is given. */
function hasSurePicture({ inputs }: Declarations, firstRules: boolean): boolean {
  return [...inputs.values()].some(({ kind, role, binding, generated }) => {
    if (role !== 'read' || generated) return false;
    if (kind === 'file') return !firstRules && binding !== undefined && isTexture(binding);
    return kind !== 'bytes';
  });
}

/** Whether a member follows the size of the first picture, or of the first output. */
export function followsPicture(setting: Setting): boolean {
  return setting.source === 'supplied' && isPictureSize(setting.supply);
}

function needsSize({ lines }: Shader, { entries, outputs }: Declarations, settings: Setting[]): boolean {
  const inferred = [...outputs.values()].filter(({ array }) => !array);
  return (
    lines.some(({ words }) => /\b(width|height|size|resolution)\b/.test(words)) ||
    settings.some(followsPicture) ||
    inferred.some(({ binding }) => isTexture(binding!)) ||
    (inferred.length > 0 && [...entries.values()].some(({ axes }) => axes.has('y')))
  );
}

function pictureSide(side: 'width' | 'height', { inputs }: Declarations, files: Fields): number | undefined {
  const given = [...inputs.values()].map(({ name, binding }) => ({
    binding,
    file: own(files, name) as VariableFile | undefined,
  }));
  const picture = given.find(({ file }) => file?.picture)?.file?.shape.at(side === 'width' ? -2 : -3);
  return picture ?? given.map(({ binding, file }) => gridOfArray(file, binding)).find(Boolean)?.[side];
}
