import type { PortedLab } from './lab';
import { options, type ChoiceParam, type Params, type ParamSpec, type ParamTable } from './params';

type OwnPart =
  | 'inputs'
  | 'plan'
  | 'program'
  | 'reference'
  | 'bands'
  | 'compare'
  | 'panels'
  | 'locate'
  | 'ownerOf'
  | 'explain';

/** One of several things that a lab can do. The parameter `op` chooses it. */
export interface Operation<P = Params> extends Pick<PortedLab<P>, OwnPart> {
  /** Operations that share a parameter give it the same spec, apart from `used` and `shown`. */
  params: Record<Exclude<keyof P, 'op'>, ParamSpec>;
}

/** The parameters of any one of these operations, told apart by `op`. */
export type ParamsOfAny<Operations> = {
  [Op in keyof Operations]: Operations[Op] extends Operation<infer P> ? P & { op: Op } : never;
}[keyof Operations];

export interface LabOfOperations<P = Params> extends Omit<PortedLab<P>, OwnPart | 'params'> {
  /** Programs see an operation's position as `op`, so a new one goes at the end. */
  operations: Record<string, Operation>;
  op: Pick<ChoiceParam<Params>, 'help' | 'default' | 'drives'>;
  /** Refuse a bad value for another operation's parameter. By default such a value is ignored. */
  checksAllParams?: boolean;
}

/** Every operation's parameters in one table, since a program may name any of them. */
function joinParams({ operations, op, checksAllParams }: LabOfOperations): ParamTable {
  const table: ParamTable = {
    op: { kind: 'choice', label: 'Operation', options: options(...Object.keys(operations)), ...op },
  };
  const rule = checksAllParams ? 'shown' : 'used';
  for (const [name, spec] of Object.values(operations).flatMap(({ params }) => Object.entries(params))) {
    const applies = (params: Params) => {
      const chosen = operations[String(params.op)].params[name];
      return chosen !== undefined && (chosen[rule]?.(params) ?? true);
    };
    // A shared parameter takes the last place that it is listed in, so it follows each operation's own.
    delete table[name];
    table[name] = { ...spec, [rule]: applies };
  }
  return table;
}

/** A lab that hands each question to the chosen operation. */
export function joinOperations(lab: LabOfOperations): PortedLab {
  const chosen = ({ op }: Params) => lab.operations[String(op)];
  return {
    ...lab,
    params: joinParams(lab),
    inputs: (params) => chosen(params).inputs(params),
    program: (params, variant) => chosen(params).program(params, variant),
    plan: (task) => chosen(task.params).plan(task),
    reference: (task) => chosen(task.params).reference(task),
    bands: (task) => chosen(task.params).bands?.(task),
    compare: (task, ...rest) => chosen(task.params).compare?.(task, ...rest) ?? {},
    panels: (task) => chosen(task.params).panels(task),
    locate: (task, texel, space) => chosen(task.params).locate?.(task, texel, space),
    ownerOf: (task, output, position) => chosen(task.params).ownerOf?.(task, output, position),
    explain: (task, texel) => chosen(task.params).explain(task, texel),
  };
}

/** A test for a sample's `serves` or a parameter's `used`. */
export function forOps(...ops: string[]): (params: Params) => boolean {
  return ({ op }) => ops.includes(String(op));
}
