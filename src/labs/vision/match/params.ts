import { options, type ParamsOf, type ParamTable } from '../../../core/params';
import { whole } from '../params';

export const matchParams = {
  blockSize: {
    kind: 'choice',
    label: 'Block size',
    help: 'Blocks tile the previous frame from its top left.',
    default: 8,
    options: options(4, 8, 16, 32),
  },
  searchRadius: whole('Search radius', 'Every offset up to this far along each axis is tried.', [0, 4, 32], {
    unit: 'px',
  }),
} satisfies ParamTable;

export type MatchParams = ParamsOf<typeof matchParams>;
