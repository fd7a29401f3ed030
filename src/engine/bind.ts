import type { Scope } from '../core/expression';
import { byteLength, dtypes } from '../core/field';
import { roundUp } from '../core/numbers';
import type { Command, Dispatch } from './commands';
import { TextureTraffic, type FieldTextures } from './fieldTextures';
import { fieldName, type JobFields } from './jobFields';
import { boundBytes, type Memory } from './memory';
import type { Pipeline } from './pipelines';
import { withProbeFacts } from './probes/facts';
import { errorAt } from '../core/problems';
import { STOP_FLAG_BINDING } from './stopFlag';
import type { Binding, EntryPoint } from './program/reflect';
import type { Action } from './schedule';
import { inputEncoding, type InputTextures } from './textures';
import { UniformArena, uniformBytes } from './uniforms';

/** The engine's own buffers. A space keeps these names apart from any in WGSL. */
export const UNIFORMS = 'all uniforms';
export const REPORTS = 'loop reports';

export interface Resources {
  device: GPUDevice;
  memory: Memory;
  fields: JobFields;
  textures: InputTextures;
  fieldTextures: FieldTextures;
  samplerFor: (name: string) => GPUSampler;
  pipelines: Map<string, Pipeline>;
  /** Given for a guarded program. */
  stopFlag?: GPUTextureView;
}

export interface Bound {
  commands: Command[];
  /** Bring buffers into the textures that stand for them, and back. They are no part of the program's time. */
  before: Command[];
  after: Command[];
}

/** Turns a schedule's names into GPU objects, and writes its uniforms. `while` flags go to REPORTS, a word each. */
export function bindActions(actions: Action[], resources: Resources): Bound {
  const { device, memory, fields, pipelines } = resources;
  const arena = new UniformArena();
  const offsetsOf = new Map<Action, number[][]>();
  for (const action of actions) {
    if (action.kind !== 'dispatch') continue;
    const { entry, groupLayouts } = pipelines.get(action.name)!;
    const offsets = groupLayouts.map((): number[] => []);
    const scope = withProbeFacts(withFields(action.scope, entry, fields), offsetsOf.size, (variable) => {
      const field = boundFields(entry)[variable];
      return field ? fields.find(field) : undefined;
    });
    for (const binding of entry.bindings) {
      if (binding.kind === 'uniform') offsets[binding.group].push(arena.add(binding, scope));
    }
    offsetsOf.set(action, offsets);
  }
  const uniforms = memory.allocate(UNIFORMS, { dtype: 'u8', shape: [arena.byteLength] }, 2 ** 16).buffer;
  device.queue.writeBuffer(uniforms, 0, arena.pack());

  const reports = actions.filter(({ kind }) => kind === 'report');
  const reportBuffer = memory.allocate(REPORTS, { dtype: 'u32', shape: [reports.length] }).buffer;
  const bindGroupsOf = new Map<string, GPUBindGroup[]>();

  const traffic = new TextureTraffic();

  const commandFor = (action: Action): Command => {
    const { place } = action;
    switch (action.kind) {
      case 'clear': {
        const field = fields.require(action.name, place, 'write');
        return { kind: 'clear', buffer: field.buffer, bytes: boundBytes(field) };
      }
      case 'copy': {
        const [from, to] = [
          fields.require(action.from, place, 'read'),
          fields.require(action.to, place, 'write'),
        ];
        return {
          kind: 'copy',
          from: from.buffer,
          to: to.buffer,
          bytes: roundUp(Math.min(byteLength(from), byteLength(to)), 4),
        };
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
        const { name } = action;
        const pipeline = pipelines.get(name)!;
        if (!bindGroupsOf.has(name))
          bindGroupsOf.set(name, createBindGroups(pipeline, uniforms, traffic, resources));
        const bindGroups = bindGroupsOf
          .get(name)!
          .map((bindGroup, group) => ({ bindGroup, offsets: offsetsOf.get(action)![group] }));
        return {
          kind: 'dispatch',
          name,
          fields: boundFields(pipeline.entry),
          pipeline: pipeline.pipeline,
          bindGroups,
          groups: groupsOf(action, fields),
        };
      }
    }
  };
  const commands = actions.flatMap((action) => {
    const command = commandFor(action);
    const copies = usesOf(action, pipelines).flatMap(([variable, ...use]) => {
      const name = fieldName(variable);
      return fields.written.has(name) || fields.onGpu(name) ? traffic.use(name, ...use) : [];
    });
    return [...copies, command];
  });
  return { commands, before: traffic.before, after: traffic.after() };
}

type Use = Parameters<TextureTraffic['use']>;

function usesOf(action: Action, pipelines: Map<string, Pipeline>): Use[] {
  if (action.kind === 'report') return [];
  if (action.kind === 'clear') return [[action.name, 'buffer', true]];
  if (action.kind === 'copy')
    return [
      [action.from, 'buffer', false],
      [action.to, 'buffer', true],
    ];
  return pipelines.get(action.name)!.entry.bindings.flatMap((binding): Use[] => {
    if (binding.kind === 'storage') return [[binding.name, 'buffer', binding.writable]];
    if (binding.kind === 'storageTexture') return [[binding.name, 'texture', binding.access !== 'read']];
    return binding.kind === 'texture' ? [[binding.name, 'texture', false]] : [];
  });
}

function boundFields({ bindings }: EntryPoint): Dispatch['fields'] {
  const stored = bindings.filter(({ kind }) => kind === 'storage' || kind === 'storageTexture');
  return Object.fromEntries(stored.map(({ name }) => [name, fieldName(name)]));
}

/** Adds `bytes_FIELD` and `floatBits_FIELD`, which are 0 for a field that the pass does not bind. */
function withFields(outer: Scope, { bindings }: EntryPoint, fields: JobFields): Scope {
  return (name) => {
    const [, fact, wanted] = /^(bytes|floatBits)_(.+)/.exec(name) ?? [];
    if (!fact) return outer(name);
    const field = bindings.some((binding) => fieldName(binding.name) === wanted) && fields.find(wanted);
    if (!field) return outer(name) ?? 0;
    const { kind, bytes } = dtypes[field.dtype];
    return fact === 'bytes' ? byteLength(field) : kind === 'float' ? 8 * bytes : 0;
  };
}

function groupsOf(
  { groups, place }: Extract<Action, { kind: 'dispatch' }>,
  fields: JobFields,
): Dispatch['groups'] {
  if (Array.isArray(groups)) return groups;
  const counts = fields.require(groups.buffer, place, 'read');
  if (4 * (groups.word + 3) > byteLength(counts))
    throw errorAt(place, `${groups.buffer} has no three words from ${groups.word}`);
  return { buffer: counts.buffer, byteOffset: 4 * groups.word };
}

function createBindGroups(
  { entry, filters, groupLayouts }: Pipeline,
  uniforms: GPUBuffer,
  traffic: TextureTraffic,
  resources: Resources,
): GPUBindGroup[] {
  const { device, fields, textures, fieldTextures, pipelines, samplerFor, stopFlag } = resources;
  const pairedTexture = ({ name: variable, place }: Binding, access: 'read' | 'write', encoding?: string) => {
    const [name, field] = [fieldName(variable), fields.require(variable, place, access)];
    const storage = [...pipelines.values()]
      .flatMap((pipeline) => pipeline.entry.bindings.filter((other) => other.kind === 'storageTexture'))
      .find((other) => fieldName(other.name) === name);
    const texture = fieldTextures.textureFor(name, field, place, storage?.format, encoding);
    traffic.pair(name, field, texture);
    return texture.createView();
  };
  const resourceOf = (binding: Binding): GPUBindingResource => {
    switch (binding.kind) {
      case 'uniform':
        return { buffer: uniforms, size: uniformBytes(binding) };
      case 'storage': {
        const field = fields.require(binding.name, binding.place, binding.writable ? 'write' : 'read');
        return {
          buffer: field.buffer,
          size: Math.max(boundBytes(field), Math.min(binding.leastBytes, field.buffer.size)),
        };
      }
      case 'texture': {
        const name = fieldName(binding.name);
        const resident = fields.onGpu(name);
        if (resident) return pairedTexture(binding, 'read', inputEncoding(resident.dtype, binding.type));
        const input = fields.onHost(name);
        return input ? textures.viewOf(binding, input, filters) : pairedTexture(binding, 'read');
      }
      case 'storageTexture':
        return pairedTexture(binding, 'write');
      case 'sampler':
        return samplerFor(binding.name);
    }
  };
  return groupLayouts.map((layout, group) => {
    const entries = entry.bindings
      .filter((binding) => binding.group === group)
      .map((binding) => ({ binding: binding.binding, resource: resourceOf(binding) }));
    if (stopFlag && group === 0) entries.push({ binding: STOP_FLAG_BINDING, resource: stopFlag });
    return device.createBindGroup({ label: entry.name, layout, entries });
  });
}
