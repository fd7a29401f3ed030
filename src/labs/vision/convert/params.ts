import { options, type Params, type ParamsOf, type ParamTable } from '../../../core/params';
import { MAX_SIDE } from '../image';
import { originalQuirks, whole } from '../params';

export const converting =
  (conversion: string) =>
  (params: Params): boolean =>
    params.op === 'convert' && params.conversion === conversion;

export const convertParams = {
  conversion: {
    kind: 'choice',
    label: 'Conversion',
    help: 'A U1 image packs eight pixels in a byte, lowest bit first.',
    options: options('u8ToU1', 'u1ToU8', 's16ToU8'),
  },
  width: whole('Width', "Says how many bits of each row's last byte are pixels.", [1, 1, MAX_SIDE], {
    used: converting('u1ToU8'),
    default: (_, { image }) => 8 * image.shape[1],
    min: (_, { image }) => 8 * image.shape[1] - 7,
    max: (_, { image }) => 8 * image.shape[1],
    unit: 'px',
  }),
  shift: whole('Shift', 'An arithmetic shift to the right, done first.', [0, 0, 7], {
    used: converting('s16ToU8'),
    unit: 'bits',
  }),
  policy: {
    kind: 'choice',
    label: 'Policy',
    help: 'Clamp to 0..255, or keep the low byte.',
    used: converting('s16ToU8'),
    default: 'saturate',
    options: options('saturate', 'wrap'),
  },
  originalQuirks: { ...originalQuirks, used: converting('u8ToU1') },
} satisfies ParamTable;

export type ConvertParams = ParamsOf<typeof convertParams>;
