import { valueAt, type Field } from '../core/field';
import { memo } from '../core/memo';
import { NONE_WRITTEN } from './interpret';
import { looksLikeKitti } from './kitti';
import type { Plane, SampleType } from './picture';
import { isFloat, isSnorm, whiteOf } from './planes';

// Which conventions a file leaves open, by its format, its channels' names and its values.

export interface Evidence {
  /** The presets that the file allows, the likeliest first. If there is only one, the file proves it. */
  candidates: string[];
  /** Taken unasked if nothing else decides, since it leaves the values as they are. */
  usual?: string;
}

export interface Specimen {
  format: string;
  /** The chosen channels. Motion has the next one too, if there is one. */
  planes: Plane[];
  /** What else the bits may be, if the texture is typeless and the user has not said. */
  typeless?: SampleType[];
  /** An `.npy` with the input's own dtype and channels, as `convert` and a run write them. */
  madeForInput: boolean;
}

/** Rounding can take device depth a step past 1. */
const ABOUT_ONE = 1.001;
/** A value that this share of the texels has is the one that the buffer was cleared to. */
const BACKGROUND_SHARE = 0.01;
/** This share of values past 1 is more than damaged texels explain. */
const PROVING_SHARE = 0.1;
/** Arrays that are made for an input test it with odd values, so only nearly all of them past 1 raise a doubt. */
const DOUBTFUL_SHARE = 0.9;

/** How many values, as shares of `white`, fall in each range. NaN and the mark for "none written" fall in none. */
function takeCensus(white: number, ...fields: Field[]) {
  const counts = { zero: 0, one: 0, between: 0, negative: 0, above: 0, below: 0, infinite: 0 };
  const first = valueAt(fields[0], 0);
  let isFlat = true;
  for (const field of fields) {
    for (let at = 0; at < field.data.length; at++) {
      const stored = valueAt(field, at);
      const value = stored / white;
      if (stored !== first) isFlat = false;
      if (value === 0) counts.zero++;
      else if (value === 1) counts.one++;
      else if (value > 0 && value <= ABOUT_ONE) counts.between++;
      else if (value < 0 && value >= -ABOUT_ONE) counts.negative++;
      else if (Math.abs(value) === Infinity) counts.infinite++;
      else if (fields.length === 2 && Math.abs(value) === NONE_WRITTEN[0]) continue;
      else if (value > 0) counts.above++;
      else if (value < 0) counts.below++;
    }
  }
  const { one, between, negative, above, below } = counts;
  return { ...counts, isFlat, nonZero: one + between + negative + above + below };
}

/** The page looks at a file several times while it opens. */
const census = memo(takeCensus);

const only = (id: string): Evidence => ({ candidates: [id] });

const DEVICE = ['device', 'reversed'];
const WHOLE_DISTANCES = ['millimetres', 'kitti', 'tum'];

export function depthEvidence({ format, planes: [plane], typeless, madeForInput }: Specimen): Evidence {
  const { name, field } = plane;
  if (format === '.dpt') return only('distance');
  if (name.endsWith('.Depth.Z')) return only('blender');

  const { zero, one, above, below, infinite, nonZero, isFlat } = census(whiteOf(plane), field);
  const proving = (madeForInput ? DOUBTFUL_SHARE : PROVING_SHARE) * nonZero;
  if (isFloat(field) && above > proving && below === 0) return only('distance');
  if (isFloat(field) && below > proving && above === 0) return only('view-z');
  if (madeForInput) return { candidates: DEVICE, usual: 'device' };

  const isTexture = format === 'DDS' || format === 'KTX2';
  const isOutOfRange = above + below + infinite > 0;
  const background = BACKGROUND_SHARE * field.data.length;
  // Nothing is drawn exactly at the near plane, so a background of 1 is the far one.
  if (!isOutOfRange && one >= background && zero === 0) return only('device');
  // A background of 0 is also how distances say "nothing here", but a depth buffer's format holds no distances.
  if (isTexture && name === 'depth' && !isOutOfRange && zero >= background && one === 0)
    return only('reversed');

  const device = zero >= background ? DEVICE.toReversed() : DEVICE;
  if (!isFloat(field)) {
    if (typeless?.includes('float')) return { candidates: [...device, 'distance'] };
    if (field.dtype === 'u8' || (isTexture && plane.white)) return { candidates: device };
    return { candidates: [...WHOLE_DISTANCES, 'distance', ...(isOutOfRange ? [] : device)] };
  }
  if (isOutOfRange) return { candidates: [...device, 'distance', ...(below > 0 ? ['view-z'] : [])] };
  // A wall has no nearer and no farther.
  if (isFlat) return { candidates: device, usual: 'device' };
  // OpenEXR reserves the name Z for distances, but capture tools put device depth there too.
  return { candidates: /(^|\.)Z$/.test(name) ? [...device, 'distance'] : device };
}

const IN_UV = ['uv', 'unity', 'unity-flipped', 'clip'];
const IN_PIXELS = ['fsr', 'blender', 'middlebury', 'nuke-forward'];
const UNREAL = ['unreal', 'unreal-gamma'];

export function motionEvidence({ format, planes, typeless, madeForInput }: Specimen): Evidence {
  const [x, y] = planes;
  if (format === '.flo') return only('middlebury');
  if (format === 'PNG' && isKittiFlow(planes)) return only('kitti');
  if (/(^|\.)Vector\.X$/.test(x.name)) return only('blender');
  if (/(^|\.)backward\.(\w+\.)?u$/.test(x.name)) return only('nuke');
  if (/(^|\.)forward\.(\w+\.)?u$/.test(x.name)) return only('nuke-forward');

  if (typeless) return { candidates: [...IN_UV, ...UNREAL, ...IN_PIXELS] };
  if (isSnorm(x)) return { candidates: IN_UV };
  if (x.field.dtype === 'u16')
    return { candidates: [...UNREAL, ...(planes[2] && format !== 'DDS' ? ['kitti'] : [])] };
  if (x.field.dtype === 'u8') return { candidates: [...UNREAL, 'uv'] };
  if (!isFloat(x.field)) return { candidates: IN_PIXELS };

  const { negative, above, below, nonZero } = census(1, x.field, y.field);
  // Where nothing moves, every convention gives the same.
  if (nonZero === 0) return only('uv');
  if (madeForInput && above + below <= DOUBTFUL_SHARE * nonZero) return only('uv');
  if (above + below > PROVING_SHARE * nonZero)
    return { candidates: [...IN_PIXELS, ...(madeForInput ? ['uv'] : [])] };
  // A capture tool that saves Unreal's integers as floats keeps them between 0 and 1.
  return { candidates: [...IN_UV, ...(negative + above + below === 0 ? UNREAL : []), ...IN_PIXELS] };
}

/** Any two channels of 16 bits that were saved as RGB have a blue of 0, so some vector must be marked as valid. */
export function isKittiFlow(planes: Plane[]): boolean {
  return looksLikeKitti(planes) && planes[2].field.data.includes(1);
}

/** Image formats say what is white. An array of floats does not, unless it stays within 1. */
export function greyArrayEvidence({ planes }: Specimen): Evidence {
  const { negative, below, above, nonZero } = census(1, ...planes.map(({ field }) => field));
  if (negative + below > PROVING_SHARE * nonZero) return { candidates: ['0-1', '0-255', '0-65535'] };
  return above === 0 ? only('0-1') : { candidates: ['0-255', '0-65535', '0-1'] };
}

/** Bits of 16 are as often halves as integers. Other typeless textures are read as the decoder reads them. */
export function typelessEvidence(typeless: SampleType[]): Evidence {
  const candidates = typeless.filter((type) => type === 'float' || type === 'unorm');
  return { candidates };
}
