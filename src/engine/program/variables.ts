import { typeOfDecl, typeToString, type GlobalVarElem, type TextureType } from 'wesl/core';
import { errorAt, type Place } from '../../core/problems';
import { isUnsized, Member } from './layout';
import type { Syntax } from './syntax';

/** A variable that the host must supply. */
export type Binding = { name: string; group: number; binding: number; place: Place; typeName: string } & (
  | { kind: 'uniform'; whole: Member }
  | { kind: 'storage'; whole: Member; writable: boolean }
  | { kind: 'texture'; view: GPUTextureViewDimension; sampled: 'f32' | 'u32' | 'i32' | 'depth' }
  | { kind: 'storageTexture'; view: GPUTextureViewDimension; format: GPUTextureFormat; access: string }
  | { kind: 'sampler'; comparison: boolean }
);

export type TextureBinding = Extract<Binding, { kind: 'texture' | 'storageTexture' }>;

export function isTexture(binding: Binding): binding is TextureBinding {
  return binding.kind === 'texture' || binding.kind === 'storageTexture';
}

export function isWritable(binding: Binding): boolean {
  return binding.kind === 'storage'
    ? binding.writable
    : binding.kind === 'storageTexture' && binding.access !== 'read';
}

/** Such as `uniform` or `workgroup`. A texture or a sampler has none. */
export function addressSpaceOf(node: GlobalVarElem): string | undefined {
  return node.template?.at(0)?.name;
}

export function reflectBinding(syntax: Syntax, node: GlobalVarElem): Binding {
  const { ident } = node.name.decl;
  const name = ident.originalName;
  const place = syntax.placeOf(node.name.decl);
  const type = typeOfDecl(ident, syntax.context);
  const space = addressSpaceOf(node);
  const slot = {
    name,
    place,
    typeName: typeToString(type),
    group: syntax.attributeValue(node, 'group') ?? 0,
    binding: syntax.attributeValue(node, 'binding') ?? 0,
  };
  if (space === 'uniform' && isUnsized(type))
    throw errorAt(
      place,
      `The size of ${name} cannot be worked out here; write its array's count as a number`,
    );
  if (space === 'uniform') return { ...slot, kind: 'uniform', whole: new Member(syntax, type, name) };
  if (space === 'storage') {
    const writable = node.template?.[1]?.name === 'read_write';
    return { ...slot, kind: 'storage', whole: new Member(syntax, type, name), writable };
  }
  if (type.kind === 'sampler') return { ...slot, kind: 'sampler', comparison: type.comparison };
  const view = type.kind === 'texture' && viewOf(type);
  if (!view) {
    const written = node.name.typeRef ? syntax.textOf(node.name.typeRef) : 'of no known type';
    const advice = /multisampled|external/.test(written)
      ? '; declare it as a texture_2d'
      : /binding_array/.test(written)
        ? '; browsers have no arrays of bindings, so declare a variable for each'
        : '';
    throw errorAt(place, `${name} is ${written}, which no file can fill${advice}`);
  }
  if (type.format)
    return {
      ...slot,
      kind: 'storageTexture',
      view,
      format: type.format as GPUTextureFormat,
      access: type.access!,
    };
  return { ...slot, kind: 'texture', view, sampled: (type.sampled?.scalar as 'f32') ?? 'depth' };
}

function viewOf({ name }: TextureType): GPUTextureViewDimension | undefined {
  const dimension = /^texture_(?:storage_|depth_)?((?:[123]d|cube)(?:_array)?)$/.exec(name)?.[1];
  return dimension?.replace('_', '-') as GPUTextureViewDimension | undefined;
}
