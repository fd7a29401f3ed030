import { byteLength } from '../core/field';
import { errorAt } from '../core/problems';
import type { Command, Dispatch } from './commands';
import type { Program } from './compile';
import { TextureTraffic, type FieldTextures } from './fieldTextures';
import type { JobFields } from './jobFields';
import { boundBytes, type GpuField, type Memory } from './memory';
import type { Pipeline } from './pipelines';
import { bindingBytes } from './program/layout';
import { isTexture, isWritable, type Binding, type TextureBinding } from './program/variables';
import { viewOf } from './textureShape';
import type { InputTextures } from './textures';
import { uniformBytes } from './uniforms';
import { fieldOf, type Wire, type WiredDispatch } from './wiring';

export interface Resources {
  device: GPUDevice;
  program: Program;
  memory: Memory;
  fields: JobFields;
  textures: InputTextures;
  fieldTextures: FieldTextures;
  samplerFor: (descriptor: GPUSamplerDescriptor) => GPUSampler;
  pipelines: Map<string, Pipeline>;
  /** Given for a guarded program. */
  stopFlag?: GPUBindGroupEntry;
}

/** Makes the bind groups of one run, each only once. */
export class BindGroups {
  readonly traffic = new TextureTraffic();
  /** Zeroes what a binding covers beyond its field. */
  readonly padding: Command[] = [];
  private readonly made = new Map<string, GPUBindGroup[]>();
  /** For each field that is used as a texture, the variable that decides its format. */
  private readonly deciding = new Map<string, TextureBinding>();

  /** Buffers may be replaced here, so nothing may hold on to one yet. */
  constructor(
    dispatches: WiredDispatch[],
    private readonly resources: Resources,
  ) {
    const { fields, memory } = resources;
    const room = new Map<string, number>();
    for (const wire of dispatches.flatMap(({ wires }) => wires)) {
      const { binding, field } = wire;
      if (isTexture(binding)) {
        if (this.deciding.get(field)?.kind !== 'storageTexture') this.deciding.set(field, binding);
      } else if (!fields.onGpu(field)) {
        const found = this.require(wire);
        const bytes = this.bytesToBind(binding, found);
        if (bytes > (room.get(fieldOf(wire)) ?? boundBytes(found))) room.set(fieldOf(wire), bytes);
      }
    }
    for (const [name, bytes] of room) {
      memory.widen(name, bytes);
      const field = fields.find(name)!;
      const offset = boundBytes(field);
      this.padding.push({ kind: 'clear', buffer: field.buffer, offset, bytes: bytes - offset });
    }
  }

  /** `offsets` says where each of the dispatch's uniforms lies in `uniforms`. */
  groupsFor(
    { name, wires }: WiredDispatch,
    uniforms: GPUBuffer,
    offsets: Map<Binding, number>,
  ): Dispatch['bindGroups'] {
    const pipeline = this.resources.pipelines.get(name)!;
    const { bindings } = pipeline.entry;
    const isDynamic = (binding: Binding) => pipeline.dynamic.has(binding.name);
    const fixed = [...offsets].filter(([binding]) => !isDynamic(binding)).map(([, offset]) => offset);
    const key = [name, ...wires.map(({ field, level }) => `${field} ${level}`), ...fixed].join();
    if (!this.made.has(key)) {
      checkSharing(name, wires, this.resources.fields);
      const resourceOf = (binding: Binding): GPUBindingResource => {
        const wire = wires.find((each) => each.binding === binding);
        if (wire) return this.resourceOf(wire, pipeline.filters);
        if (binding.kind !== 'uniform') return this.samplerOf(binding);
        return {
          buffer: uniforms,
          offset: isDynamic(binding) ? 0 : offsets.get(binding),
          size: uniformBytes(binding),
        };
      };
      this.made.set(key, this.create(pipeline, resourceOf));
    }
    return this.made.get(key)!.map((bindGroup, group) => ({
      bindGroup,
      offsets: bindings
        .filter((each) => each.group === group && isDynamic(each))
        .map((each) => offsets.get(each) ?? 0),
    }));
  }

  private create(
    { entry, groupLayouts }: Pipeline,
    resourceOf: (binding: Binding) => GPUBindingResource,
  ): GPUBindGroup[] {
    const { device, stopFlag } = this.resources;
    return groupLayouts.map((layout, group) => {
      const entries = entry.bindings
        .filter((binding) => binding.group === group)
        .map((binding): GPUBindGroupEntry => ({ binding: binding.binding, resource: resourceOf(binding) }));
      if (stopFlag && group === 0) entries.push(stopFlag);
      return device.createBindGroup({ label: entry.name, layout, entries });
    });
  }

  private resourceOf(wire: Wire, filters: boolean): GPUBindingResource {
    const { fields, textures, fieldTextures } = this.resources;
    const { binding, field: name, level } = wire;
    if (!isTexture(binding)) {
      const field = this.require(wire);
      return { buffer: field.buffer, size: Math.min(this.bytesToBind(binding, field), field.buffer.size) };
    }
    const names = fields.levelsOf(name);
    if (!isWritable(binding) && !fields.onGpu(name) && fields.onHost(name)) {
      const levels = names.map((each) => fields.onHost(each)!);
      return viewOf(textures.textureFor(name, levels, binding, filters), binding, level);
    }
    this.require(wire);
    const levels = names.map((each) => fields.find(each)!);
    const texture = fieldTextures.textureFor(name, levels, this.deciding.get(name)!);
    this.traffic.pair(name, levels, texture);
    return viewOf(texture, binding, level);
  }

  private samplerOf(binding: Binding): GPUSampler {
    const { compare = 'less', ...descriptor } = this.resources.program.samplers.get(binding.name) ?? {};
    const compares = binding.kind === 'sampler' && binding.comparison;
    return this.resources.samplerFor({ ...descriptor, ...(compares && { compare }) });
  }

  private require(wire: Wire): GpuField {
    const { binding } = wire;
    return this.resources.fields.require(
      fieldOf(wire),
      binding.place,
      isWritable(binding) ? 'write' : 'read',
    );
  }

  private bytesToBind(binding: Binding, field: GpuField): number {
    if (binding.kind === 'uniform') return uniformBytes(binding);
    if (binding.kind !== 'storage') return 0;
    return this.resources.program.firstRules
      ? Math.max(boundBytes(field), bindingBytes(binding.whole, 0))
      : bindingBytes(binding.whole, byteLength(field));
  }
}

/** The fields that a wire reads or writes: one, or all the levels of a sampled texture. */
export function fieldsOf(wire: Wire, fields: JobFields): string[] {
  return wire.binding.kind === 'texture' && wire.level === undefined
    ? fields.levelsOf(wire.field)
    : [fieldOf(wire)];
}

/** WebGPU lets no other variable of a dispatch see the buffer or the texture that one of them writes. */
function checkSharing(pass: string, wires: Wire[], fields: JobFields): void {
  for (const writer of wires.filter(({ binding }) => isWritable(binding))) {
    const other = wires.find(
      (wire) =>
        wire !== writer &&
        isTexture(wire.binding) === isTexture(writer.binding) &&
        fieldsOf(wire, fields).includes(fieldOf(writer)),
    );
    if (other)
      throw errorAt(
        other.binding.place,
        `In ${pass}, ${writer.binding.name} writes ${fieldOf(writer)} while ${other.binding.name} is bound to it too, which WebGPU does not allow. Give one of them another field or level`,
      );
  }
}
