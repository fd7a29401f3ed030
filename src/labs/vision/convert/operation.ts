import { extent, type InputSpec } from '../../../core/inputs';
import type { Task } from '../../../core/lab';
import { clamp } from '../../../core/numbers';
import type { Operation } from '../../../core/operations';
import type { PicturePanel, Step } from '../../../core/panels';
import { greyPanel, IMAGE_SHAPE, imageInput, MAX_SIDE, paint, Plane } from '../image';
import { convertParams, type ConvertParams } from './params';

/** The space of a U1 picture, whose texels are bytes of eight pixels. */
const PACKED = 'packed';

const sources: Record<ConvertParams['conversion'], InputSpec> = {
  u8ToU1: imageInput,
  u1ToU8: {
    label: 'U1 image',
    dtype: 'u8',
    shape: [extent('height', 1, MAX_SIDE), extent('columns', 1, MAX_SIDE / 8)],
  },
  s16ToU8: { label: 'S16 image', dtype: 'i16', shape: IMAGE_SHAPE },
};

const bitsPanel: PicturePanel = {
  id: 'bits',
  title: 'Bits',
  field: 'out_bits',
  compared: true,
  meaning: { kind: 'category', labels: ['0', '1'] },
};

const binary = (byte: number) => byte.toString(2).padStart(8, '0');

class Converter {
  readonly params: ConvertParams;
  readonly source: Plane;
  /** In pixels. */
  readonly width: number;
  readonly outShape: number[];

  constructor({ params, inputs }: Task<ConvertParams>) {
    this.params = params;
    this.source = new Plane(inputs.image);
    this.width = params.conversion === 'u1ToU8' ? params.width : this.source.width;
    this.outShape = [
      this.source.height,
      params.conversion === 'u8ToU1' ? Math.ceil(this.width / 8) : this.width,
    ];
  }

  outputAt(x: number, y: number): number {
    const { conversion, shift, policy, originalQuirks } = this.params;
    if (conversion === 'u1ToU8') return ((this.source.at(x >> 3, y) >> (x & 7)) & 1) * 255;
    if (conversion === 's16ToU8') {
      const shifted = this.source.at(x, y) >> shift;
      return policy === 'wrap' ? shifted & 0xff : clamp(shifted, 0, 255);
    }
    let bits = 0;
    for (let bit = 0; bit < 8; bit++) {
      const pixel = this.source.at(8 * x + bit, y, 0);
      bits |= (originalQuirks ? pixel & 1 : Number(pixel !== 0)) << bit;
    }
    return bits;
  }

  /** Of the pixel at x, whichever side is packed. */
  explain(x: number, y: number): Step {
    const { conversion, shift, policy, originalQuirks } = this.params;
    if (conversion === 's16ToU8') {
      const value = this.source.at(x, y);
      const rule = policy === 'wrap' ? 'of which the low byte is kept' : 'which is clamped to 0..255';
      return {
        title: `${value} becomes ${this.outputAt(x, y)}`,
        text: `Shifted right by ${shift} it is ${value >> shift}, ${rule}.`,
      };
    }
    const byte = conversion === 'u1ToU8' ? this.source.at(x >> 3, y) : this.outputAt(x >> 3, y);
    const [bit, text] = [
      (byte >> (x & 7)) & 1,
      `Pixel ${x} is bit ${x & 7} of its row's byte ${x >> 3}, ${binary(byte)}.`,
    ];
    if (conversion === 'u1ToU8') return { title: `${bit} becomes ${this.outputAt(x, y)}`, text };
    const rule = originalQuirks ? "The original takes the pixel's low bit." : 'Anything but 0 gives 1.';
    return { title: `${this.source.at(x, y)} becomes ${bit}`, text: `${rule} ${text}` };
  }
}

export const convert: Operation<ConvertParams> = {
  params: convertParams,
  program: (_, variant) => `vision/convert_${variant}.wgsl`,
  inputs: ({ conversion }) => ({ image: sources[conversion] }),

  plan(task) {
    const { width, outShape } = new Converter(task);
    return {
      outputs: {
        image: { dtype: 'u8', shape: outShape },
        ...(task.params.conversion === 'u8ToU1' && {
          bits: { dtype: 'u8', shape: task.inputs.image.shape, role: 'view' },
        }),
      },
      values: { width, height: outShape[0], outBytes: outShape[0] * outShape[1] },
    };
  },

  reference(task) {
    const converter = new Converter(task);
    return { image: paint('u8', converter.outShape, (x, y) => converter.outputAt(x, y)) };
  },

  panels({ params: { conversion } }) {
    const packed = (field: string) =>
      greyPanel(field, 'Packed bytes', { space: PACKED, meaning: { kind: 'scalar', unit: 'eight pixels' } });
    const output = greyPanel('out_image', 'Output', { compared: true });
    const signed: PicturePanel = {
      id: 'signed',
      title: 'Image',
      field: 'in_image',
      meaning: { kind: 'scalar', unit: '' },
    };
    if (conversion === 'u8ToU1') return [greyPanel('in_image', 'Image'), bitsPanel, packed('out_image')];
    return [conversion === 'u1ToU8' ? packed('in_image') : signed, output];
  },

  locate(_, { x, y, space: from }, space) {
    return { x: from === space ? x : space === PACKED ? x >> 3 : 8 * x, y, space };
  },

  explain(task, { x, y, space }) {
    const converter = new Converter(task);
    const pixel = space === PACKED ? 8 * x : x;
    return pixel < converter.width && y < converter.outShape[0]
      ? { steps: [converter.explain(pixel, y)] }
      : undefined;
  },
};
