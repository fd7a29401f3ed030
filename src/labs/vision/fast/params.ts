import { type ParamsOf, type ParamTable } from '../../../core/params';
import { whole } from '../params';

/** As far as the slider for `maxCorners` goes. */
export const SLIDER_CORNERS = 8192;

export const fastParams = {
  threshold: whole(
    'Threshold',
    'Nine ring pixels in a row must differ from the centre by more than this.',
    [1, 20, 254],
  ),
  nonMax: {
    kind: 'boolean',
    label: 'Suppress neighbours',
    help: 'Keep only a corner that is the strongest of its 3×3.',
    default: true,
  },
  maxCorners: whole('Most corners', 'The first in raster order are kept.', [1, 4096, 2 ** 20], {
    slider: { min: 1, max: SLIDER_CORNERS },
  }),
} satisfies ParamTable;

export type FastParams = ParamsOf<typeof fastParams>;
