import { createField, type Dtype } from '../core/field';
import { encoderFor } from '../formats/encode';

const WHITES: Partial<Record<Dtype, number>> = { u8: 255, u16: 65535 };

/** A file in the format of `extension`, with these channels. Values that are left out are 0. */
export async function pictureFile(
  extension: string,
  dtype: Dtype,
  channels: Record<string, readonly number[]>,
  [width, height] = [2, 2],
): Promise<Uint8Array> {
  const planes = Object.entries(channels).map(([name, values]) => ({
    name,
    white: WHITES[dtype],
    field: createField(dtype, [height, width], values),
  }));
  return (await encoderFor(`.${extension}`))(planes, () => {});
}
