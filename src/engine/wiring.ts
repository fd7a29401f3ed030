import { levelName } from '../core/mipLevels';
import { errorAt, type Place } from '../core/problems';
import type { JobFields } from './jobFields';
import type { Pipeline } from './pipelines';
import { isWritable, type Binding } from './program/variables';
import type { Action, DispatchAction } from './schedule';

/** A variable with the field that it gets in one dispatch. With no `level`, a sampled texture sees every level. */
export interface Wire {
  binding: Binding;
  field: string;
  level?: number;
}

export type WiredDispatch = DispatchAction & { wires: Wire[] };

/** An action whose names are those of the fields that then hold the data. */
export type Wired = WiredDispatch | Exclude<Action, DispatchAction>;

export interface Wiring {
  actions: Wired[];
  swaps: { from: string; to: string; place: Place }[];
  /** Where the data of each name lies once the run is over, for the names that swaps have moved. */
  moved: Map<string, string>;
}

/** The field of the one level that a wire reads or writes, or of the first if it sees them all. */
export function fieldOf({ field, level = 0 }: Wire): string {
  return levelName(field, level);
}

/** Finds the field behind every name. A swap copies nothing: from there on, the two names lead to each other's field. */
export function wireActions(actions: Action[], fields: JobFields, pipelines: Map<string, Pipeline>): Wiring {
  const wiring: Wiring = { actions: [], swaps: [], moved: new Map() };
  const { moved } = wiring;
  const home = (name: string, access: 'read' | 'write') => {
    const field = fields.nameOf(name, access);
    return moved.get(field) ?? field;
  };

  function wire(binding: Binding, { bound, place }: DispatchAction): Wire[] {
    const chosen = bound.get(binding.name);
    if (binding.kind === 'sampler' || (binding.kind === 'uniform' && !chosen)) return [];
    // What `bind` names is the output, if an input has the same name.
    const field = home(chosen?.field ?? binding.name, chosen || isWritable(binding) ? 'write' : 'read');
    const level = chosen?.level;
    if (level && fields.has(field) && !fields.has(levelName(field, level)))
      throw errorAt(
        place,
        `${binding.name} is bound to level ${level} of ${chosen.field}, which has ${fields.levelsOf(field).length}. Put "levels" at the end of its declaration, or bind a lower one`,
      );
    return [{ binding, field, level }];
  }

  for (const action of actions) {
    switch (action.kind) {
      case 'dispatch': {
        const wires = pipelines.get(action.name)!.entry.bindings.flatMap((binding) => wire(binding, action));
        const { groups } = action;
        const counts = Array.isArray(groups) ? groups : { ...groups, buffer: home(groups.buffer, 'write') };
        wiring.actions.push({ ...action, wires, groups: counts });
        break;
      }
      case 'swap': {
        const [from, to] = [fields.nameOf(action.from), fields.nameOf(action.to)];
        const others = fields.levelsOf(to);
        fields.levelsOf(from).forEach((first, level) => {
          const second = others.at(level) ?? levelName(to, level);
          const [here, there] = [moved.get(first) ?? first, moved.get(second) ?? second];
          moved.set(first, there).set(second, here);
          wiring.swaps.push({ from: first, to: second, place: action.place });
        });
        break;
      }
      case 'copy':
        wiring.actions.push({ ...action, from: home(action.from, 'write'), to: home(action.to, 'write') });
        break;
      case 'clear':
        wiring.actions.push({ ...action, name: home(action.name, 'write') });
        break;
      case 'report':
        wiring.actions.push({ ...action, loop: { ...action.loop, flag: home(action.loop.flag, 'write') } });
        break;
    }
  }
  for (const [name, field] of moved) if (name === field) moved.delete(name);
  return wiring;
}
