import { u32Type, type DeclIdent, type FunctionCallExpression, type TextureType } from 'wesl/core';
import type { FieldType } from '../../../core/field';
import type { Syntax } from '../../program/syntax';
import type { Helpers } from '../edits';
import type { KeptIndices } from '../keptIndices';
import { textOf, type Reference, type Step } from '../references';
import { declaredLength, lengthOf, scalarsIn, shapeOf } from '../shapes';
import type { SharedMemory } from './accesses';

/** The parts of an address, each as a WGSL expression. `records.ts` says what they mean. */
interface Address {
  variable: string;
  offset: string;
  bytes: string;
  floatBits: string;
  /** All true if every index was in bounds. */
  valid: string[];
}

/** One coordinate of a texel, and the size that it must stay below. */
export interface Axis {
  name: 'x' | 'y' | 'z' | 'layer' | 'level';
  value: string;
  size: string;
}

/** A texel takes this many bytes of a texture's addresses, whatever its format. */
export const TEXEL_BYTES = 4;

/** The sides of a field that is used as a texture. A last side of up to 4 is a texel's channels, and is left out. */
export function texelSides({ shape }: FieldType): readonly number[] {
  return shape.length > 2 && shape.at(-1)! <= 4 ? shape.slice(0, -1) : shape;
}

/** The parameter that is added after a pointer or a texture, to carry its address. */
export const addressParameter = ({ originalName }: DeclIdent): string => `texelscope_at_${originalName}`;

/** The parts of a vector share its address: WGSL lets a write to one of them rewrite them all. */
export function outsideVectors({ steps }: Reference): Step[] {
  return steps.filter(({ whole }) => whole.kind !== 'vector');
}

export function spell({ variable, offset, bytes, floatBits, valid }: Address): string {
  const isValid = valid.map((each) => `(${each})`).join(' & ') || 'true';
  return `texelscope_address(${variable}, ${offset}, ${bytes}, ${floatBits}, ${isValid})`;
}

/** Writes the WGSL that works out, while a program runs, which memory a reference names. */
export class Addresses {
  /** The members that this needs in the uniform. */
  readonly settings = new Set<string>();

  constructor(
    private readonly syntax: Syntax,
    private readonly memory: SharedMemory,
    private readonly helpers: Helpers,
  ) {}

  of(reference: Reference, kept: KeptIndices): Address {
    const address = this.ofRoot(reference.root);
    const offsets = [address.offset];
    for (const step of outsideVectors(reference)) {
      const { members, element } = shapeOf(this.syntax, step.whole);
      if ('member' in step) {
        offsets.push(`${members!.find(({ name }) => name === step.member)!.offset}u`);
        continue;
      }
      const index = 'constant' in step ? `${step.constant}u` : kept.keep(step.dynamic.access);
      address.valid.push(`${this.lengthAt(reference, step)} > ${index}`);
      offsets.push(`${index} * ${element!.stride}u`);
    }
    return { ...address, offset: offsets.join(' + ') };
  }

  /** The number of elements that a step chooses from. An array with no length ends where its field really does. */
  lengthAt({ root, steps }: Reference, step: Step): string {
    const fixed = lengthOf(step.whole);
    if (fixed) return `${fixed}u`;
    // Such an array is a whole variable or its last member, so no index comes before it.
    const start = steps[0] === step ? 0 : shapeOf(this.syntax, steps[0].whole).members!.at(-1)!.offset;
    const { offset, bytes } = this.ofRoot(root);
    const { stride } = shapeOf(this.syntax, step.whole).element!;
    return `texelscope_length(${offset} + ${start}u, ${bytes}, ${stride}u)`;
  }

  /** The coordinates that a `textureLoad` or a `textureStore` is given. */
  axesOf(call: FunctionCallExpression, { name }: TextureType, kept: KeptIndices): Axis[] {
    const [texture, position, ...others] = call.arguments;
    const handle = textOf(this.syntax, texture);
    const dimensions = name.includes('3d') ? 3 : name.includes('1d') ? 1 : 2;
    const layer = name.endsWith('_array') ? others.shift() : undefined;
    const level = /storage|multisampled|external/.test(name) ? undefined : kept.keep(others[0]);
    const size = `textureDimensions(${handle}${level ? `, ${level}` : ''})`;
    const at = kept.keep(position, dimensions);
    const axes: Axis[] =
      dimensions === 1
        ? [{ name: 'x', value: at, size }]
        : (['x', 'y', 'z'] as const)
            .slice(0, dimensions)
            .map((axis) => ({ name: axis, value: `${at}.${axis}`, size: `${size}.${axis}` }));
    if (layer) axes.push({ name: 'layer', value: kept.keep(layer), size: `textureNumLayers(${handle})` });
    if (level) axes.push({ name: 'level', value: level, size: `textureNumLevels(${handle})` });
    return axes;
  }

  /** Texels are numbered as a field holds them: x fastest. */
  ofTexel({ root }: Reference, axes: Axis[]): Address {
    const texel = axes.reduceRight((outer, { value, size }) => `(${value} + ${size} * ${outer})`, '0u');
    const valid = axes.map(({ value, size }) => `${size} > ${value}`);
    return { ...this.ofRoot(root), offset: `${TEXEL_BYTES}u * ${texel}`, valid };
  }

  private ofRoot(root: DeclIdent): Address {
    if (!root.isGlobal) {
      const [variable, offset, bytes, floatBits] = ['x', 'y', 'z', 'w'].map(
        (part) => `${addressParameter(root)}.${part}`,
      );
      return { variable, offset, bytes, floatBits, valid: [] };
    }
    const [{ id, name, space, type }] = this.memory.variablesBehind(root);
    const address = { variable: `${id}u`, offset: '0u', bytes: '0u', floatBits: '0u', valid: [] };
    if (space === 'storage') {
      // A variable that has only words may be holding a field of floats as their bits.
      const isWords = [...scalarsIn(type)].join() === 'u32';
      return {
        ...address,
        bytes: this.fact('bytes', name),
        ...(isWords && { floatBits: this.fact('floatBits', name) }),
      };
    }
    if (type.kind !== 'array' || type.count) return address;
    const bytes = `${declaredLength(this.syntax, root)} * ${shapeOf(this.syntax, type).element!.stride}u`;
    return {
      ...address,
      bytes: `${this.helpers.getter(u32Type, bytes)}()`,
    };
  }

  private fact(fact: string, variable: string): string {
    const member = `texelscope_${fact}_${variable}`;
    this.settings.add(`${member}: u32`);
    return `texelscope.${member}`;
  }
}
