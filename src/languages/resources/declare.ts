import { errorAt, type Place } from '../../core/problems';
import type { Dialect } from '../dialect';
import { ownLines, type Line } from '../listing';
import type { Translation } from '../../core/translation';
import { accessFunctions, wordType } from './bufferImage';
import { TypeWriter } from './declareTypes';
import { IMAGE_SIZES, type Image } from './image';
import { extentOf, offsetsIn, plainLayout, type ArrayLayout, type Layout, type StructLayout } from './layout';
import { spellingOf, type Memory } from './memory';
import { formatName } from './texelFormats';
import { GLOBALS, type Shared, type Variable } from './resources';

/** WebGPU's default limit for a uniform. */
const MOST_UNIFORM_BYTES = 65536;

export interface Declarations extends Pick<Translation, 'capturedOffsets' | 'bufferImages' | 'notes'> {
  lines: Line[];
}

/** The first of the user's lines that seems to declare `name`. */
function declarationOf(source: Line[], name: string): number {
  const pattern = new RegExp(`[\\w>},]\\s*\\b${name}\\s*([;:[{,=]|$)`);
  return source.findIndex(
    ({ text, origin }) => origin && text.includes(name) && pattern.test(text) && !/^\s*#/.test(text),
  );
}

function capturedOffsets(captured: Layout, declared: Layout): Record<number, number> {
  const sources = offsetsIn(captured);
  return Object.fromEntries(offsetsIn(declared).map((offset, index) => [offset, sources[index]]));
}

/** Writes the WGSL's variables, in the order of the user's source, each with a binding of its own. */
export function declareResources(
  { variables, names }: Shared,
  dialect: Dialect,
  source: Line[],
): Declarations {
  const declared: Declarations = { lines: [], capturedOffsets: {}, bufferImages: {}, notes: [] };
  const types = new TypeWriter(names);
  const typeOf = (memory: Memory) => types.typeOf(memory.layout, spellingOf(memory));
  const functions: string[] = [];
  let bindings = 0;
  const bound = (declaration: string) => `@group(0) @binding(${bindings++}) ${declaration};`;

  const declareImage = (image: Image) => {
    const { name, scalar, hasAtomics, format } = image;
    if (image.form !== 'buffer') return bound(`var ${name}: ${image.wgslType}`);
    const buffer = { name, scalar, hasAtomics, format: format!, size: image.bufferSize };
    declared.bufferImages[name] = {
      format: formatName(format!),
      view: image.isArray ? '2d-array' : (image.dimension as '2d'),
    };
    functions.push(accessFunctions(buffer));
    return bound(`var<storage, read_write> ${name}: array<${wordType(buffer)}>`);
  };

  const declare = (variable: Variable, place: Place): string => {
    const { name } = variable;
    switch (variable.kind) {
      case 'uniform':
        if (extentOf(variable.memory.layout) > MOST_UNIFORM_BYTES)
          throw errorAt(place, `${name} is larger than WebGPU's ${MOST_UNIFORM_BYTES} bytes for a uniform`);
        if (variable.captured)
          declared.capturedOffsets[name] = capturedOffsets(variable.captured, variable.memory.layout);
        return bound(`var<uniform> ${name}: ${typeOf(variable.memory)}`);
      case 'storage':
        if (variable.differsByApi)
          declared.notes.push(layoutNote(variable.sourceName, variable.memory, dialect));
        return bound(
          `var<storage${variable.isWritable ? ', read_write' : ''}> ${name}: ${typeOf(variable.memory)}`,
        );
      case 'workgroup':
        return `var<workgroup> ${name}: ${typeOf(variable.memory)};`;
      case 'image':
        return declareImage(variable.image);
      case 'sampler':
        return bound(`var ${name}: sampler${variable.compares ? '_comparison' : ''}`);
      case 'override':
        return `override ${name}: ${variable.type} = ${variable.value};`;
      case 'loose':
        return '';
    }
  };

  const ordered = variables
    .map((variable) => ({ variable, index: declarationOf(source, variable.sourceName) }))
    .sort((a, b) => a.index - b.index);
  const loose = ordered.flatMap(({ variable }) =>
    variable.kind === 'loose' ? (variable.memory.layout as StructLayout).members : [],
  );
  if (loose.length > 0) {
    const layout = plainLayout(
      { kind: 'struct', name: `${GLOBALS}_members`, members: loose, transparent: false },
      true,
    );
    const memory = { path: GLOBALS, layout, atomics: new Set<Layout>() };
    ordered.push({
      variable: { kind: 'uniform', name: names.claim(GLOBALS), sourceName: GLOBALS, memory },
      index: -1,
    });
  }
  const top = source.find(({ origin }) => origin)!.origin!;
  const lines = ordered.map(({ variable, index }) => {
    const origin = source[index]?.origin ?? top;
    return { text: declare(variable, origin), origin };
  });

  const sizes = variables.flatMap((each) =>
    each.kind === 'image' && each.image.form === 'buffer' ? each.image.sizeMembers : [],
  );
  if (sizes.length > 0) {
    const type = types.struct(
      'ImageSizes',
      sizes.map((side) => `    ${side}: u32,`),
    );
    lines.push({ text: bound(`var<uniform> ${names.claim(IMAGE_SIZES)}: ${type}`), origin: top });
  }
  const paragraphs = (texts: string[]) => texts.flatMap((text) => ownLines(`${text}\n`));
  const placeMember = ({ text }: Line): Line => {
    const name = /(\w+?)_?: /.exec(text)?.[1];
    return { text, origin: name ? (source[declarationOf(source, name)]?.origin ?? top) : undefined };
  };
  declared.lines = [
    ...paragraphs(types.structs).map(placeMember),
    ...lines.filter(({ text }) => text),
    { text: '' },
    ...paragraphs(functions),
  ];
  return declared;
}

function layoutNote(name: string, { layout }: Memory, { slang }: Dialect): string {
  const { stride } = (layout as StructLayout).members[0].layout as ArrayLayout;
  const [api, other] = slang!.api === 'direct3d' ? ['Direct3D', 'vulkan'] : ['Vulkan', 'direct3d'];
  return `${name} is laid out as in ${api}, with ${stride} bytes an element; the macro TEXELSCOPE_LAYOUT=${other} changes that`;
}
