import type { Scope } from '../core/expression';
import { byteLength, describeType, dtypes } from '../core/field';
import { roundUp } from '../core/numbers';
import { errorAt } from '../core/problems';
import { BindGroups, fieldsOf, type Resources } from './bindGroups';
import type { Command, Dispatch } from './commands';
import type { TextureTraffic } from './fieldTextures';
import type { JobFields } from './jobFields';
import { boundBytes, type GpuField } from './memory';
import { withProbeFacts } from './probes/facts';
import { isTexture, isWritable, type Binding } from './program/variables';
import type { Schedule } from './schedule';
import { UniformArena } from './uniforms';
import { fieldOf, wireActions, type Wired, type WiredDispatch, type Wiring } from './wiring';

/** The engine's own buffers. A space keeps these names apart from any in WGSL. */
const UNIFORMS = 'all uniforms';
export const REPORTS = 'loop reports';
const SWAPPED = 'swapped ';

export function isEngineBuffer(name: string): boolean {
  return name === UNIFORMS || name === REPORTS || name.startsWith(SWAPPED);
}

export interface Bound {
  commands: Command[];
  /** Bring buffers into the textures that stand for them, and back. They are no part of the program's time. */
  before: Command[];
  after: Command[];
  /** Fill the kept fields that do not start as zeros, by name. */
  starts: Map<string, Command[]>;
  /** The fields that carry over from one frame to the next. */
  kept: string[];
}

/** Turns a schedule's names into GPU objects, and writes its uniforms. `while` flags go to REPORTS, a word each. */
export function bindSchedule(schedule: Schedule, resources: Resources): Bound {
  const { memory, fields, pipelines } = resources;
  const wiring = wireActions(schedule.actions, fields, pipelines);
  const dispatches = wiring.actions.filter((action) => action.kind === 'dispatch');
  const bindGroups = new BindGroups(dispatches, resources);
  const { traffic } = bindGroups;
  const { uniforms, offsetsOf } = writeUniforms(dispatches, resources);
  const reports = wiring.actions.filter(({ kind }) => kind === 'report');
  const reportBuffer = memory.allocate(REPORTS, { dtype: 'u32', shape: [reports.length] }).buffer;

  const commandFor = (action: Wired): Command => {
    const { place } = action;
    switch (action.kind) {
      case 'clear': {
        const field = fields.require(action.name, place, 'write');
        return { kind: 'clear', buffer: field.buffer, bytes: boundBytes(field) };
      }
      case 'report': {
        const { buffer } = fields.require(action.loop.flag, place, 'write');
        return {
          kind: 'copy',
          from: buffer,
          to: reportBuffer,
          toOffset: 4 * reports.indexOf(action),
          bytes: 4,
        };
      }
      case 'dispatch': {
        const stored = action.wires.filter(({ binding }) => binding.kind.startsWith('storage'));
        return {
          kind: 'dispatch',
          name: action.name,
          fields: Object.fromEntries(stored.map((wire) => [wire.binding.name, fieldOf(wire)])),
          pipeline: pipelines.get(action.name)!.pipelineFor(action.given),
          bindGroups: bindGroups.groupsFor(action, uniforms, offsetsOf.get(action)!),
          groups: groupsOf(action, fields),
        };
      }
      default:
        return copy(fields.require(action.from, place, 'read'), fields.require(action.to, place, 'write'));
    }
  };
  const commands = wiring.actions.flatMap((action) => {
    const command = commandFor(action);
    const copies = usesOf(action, fields).flatMap(([name, ...use]) =>
      fields.written.has(name) || fields.onGpu(name) ? traffic.use(name, ...use) : [],
    );
    return [...copies, command];
  });

  const kept = schedule.kept.flatMap(({ name, place }) => {
    const levels = fields.levelsOf(fields.nameOf(name));
    for (const level of levels) fields.require(level, place, 'write');
    return levels;
  });
  // A kernel that works in place must find the same data each time that its commands are timed.
  const starts = startsOf(schedule, fields);
  const restoring = [...starts].flatMap(([name, copies]) => (kept.includes(name) ? [] : copies));
  const prelude = restoring.length > 0 ? [...restoring, ...traffic.before] : [];
  return {
    commands: [...prelude.map((command) => ({ ...command, restores: true })), ...commands],
    kept,
    starts: new Map([...starts].filter(([name]) => kept.includes(name))),
    before: [...bindGroups.padding, ...(prelude.length > 0 ? [] : traffic.before)],
    after: [...traffic.after(), ...finishSwaps(wiring, resources)],
  };
}

function copy(from: GpuField, to: GpuField): Command {
  const bytes = roundUp(Math.min(byteLength(from), byteLength(to)), 4);
  return { kind: 'copy', from: from.buffer, to: to.buffer, bytes };
}

function writeUniforms(
  dispatches: WiredDispatch[],
  { device, program, memory, fields, pipelines }: Resources,
) {
  const arena = new UniformArena(program.firstRules);
  const offsetsOf = new Map<WiredDispatch, Map<Binding, number>>();
  dispatches.forEach((action, index) => {
    const wireOf = (variable: string) => action.wires.find(({ binding }) => binding.name === variable);
    const scope = withProbeFacts(withFields(action, fields), index, (variable) => {
      const wire = wireOf(variable);
      return wire && fields.find(fieldOf(wire));
    });
    const offsets = new Map<Binding, number>();
    for (const binding of pipelines.get(action.name)!.entry.bindings)
      if (binding.kind === 'uniform' && !wireOf(binding.name))
        offsets.set(binding, arena.add(binding, scope));
    offsetsOf.set(action, offsets);
  });
  const uniforms = memory.allocate(UNIFORMS, { dtype: 'u8', shape: [arena.byteLength] }, 2 ** 16).buffer;
  device.queue.writeBuffer(uniforms, 0, arena.pack());
  return { uniforms, offsetsOf };
}

function startsOf({ starts }: Schedule, fields: JobFields): Bound['starts'] {
  const copies: Bound['starts'] = new Map();
  for (const { from, to, place } of starts) {
    const sources = fields.levelsOf(fields.nameOf(from, 'read'));
    fields
      .levelsOf(fields.nameOf(to))
      .slice(0, sources.length)
      .forEach((name, level) =>
        copies.set(name, [
          copy(fields.require(sources[level], place, 'read'), fields.require(name, place, 'write')),
        ]),
      );
  }
  return copies;
}

/** Brings the data of swapped fields under their own names, for the panels and the next frame. */
function finishSwaps({ swaps, moved }: Wiring, { fields, memory }: Resources): Command[] {
  for (const { from, to, place } of swaps) {
    const [first, second] = [from, to].map((name) => fields.require(name, place, 'write'));
    if (byteLength(first) !== byteLength(second))
      throw errorAt(
        place,
        `${from} is ${describeType(first)} and ${to} is ${describeType(second)}; a swap needs two of one size`,
      );
  }
  const parked = [...moved].map(([name, home]) => {
    const [field, source] = [fields.find(name)!, fields.find(home)!];
    const spare = memory.allocate(SWAPPED + name, field);
    return [copy(source, spare), copy(spare, field)];
  });
  return [...parked.map(([out]) => out), ...parked.map(([, back]) => back)];
}

type Use = Parameters<TextureTraffic['use']>;

function usesOf(action: Wired, fields: JobFields): Use[] {
  if (action.kind === 'report') return [];
  if (action.kind === 'clear') return [[action.name, 'buffer', true]];
  if (action.kind !== 'dispatch')
    return [
      [action.from, 'buffer', false],
      [action.to, 'buffer', true],
    ];
  return action.wires.flatMap((wire) =>
    fieldsOf(wire, fields).map((name): Use => [
      name,
      isTexture(wire.binding) ? 'texture' : 'buffer',
      isWritable(wire.binding),
    ]),
  );
}

/** Adds `bytes_FIELD` and `floatBits_FIELD`, which are 0 for a field that the pass does not bind. */
function withFields({ scope, wires }: WiredDispatch, fields: JobFields): Scope {
  return (name) => {
    const given = scope(name);
    const [, fact, wanted] = /^(bytes|floatBits)_([^.[]+)$/.exec(name) ?? [];
    if (given !== undefined || !fact) return given;
    const wire = wires.find(
      ({ binding, field }) => binding.name === wanted || field === fields.nameOf(wanted),
    );
    const field = wire && fields.find(fieldOf(wire));
    if (!field) return 0;
    const { kind, bytes } = dtypes[field.dtype];
    return fact === 'bytes' ? byteLength(field) : kind === 'float' ? 8 * bytes : 0;
  };
}

function groupsOf({ groups, place }: WiredDispatch, fields: JobFields): Dispatch['groups'] {
  if (Array.isArray(groups)) return groups;
  const counts = fields.require(groups.buffer, place, 'read');
  if (4 * (groups.word + 3) > byteLength(counts))
    throw errorAt(place, `${groups.buffer} has no three words from ${groups.word}`);
  return { buffer: counts.buffer, byteOffset: 4 * groups.word };
}
