import { options, type ParamsOf, type ParamTable } from '../../../core/params';
import { whole } from '../params';

export const trackParams = {
  windowSize: {
    kind: 'choice',
    label: 'Window size',
    help: 'The side of the patch that is matched around each point.',
    default: 9,
    options: options(...Array.from({ length: 15 }, (_, index) => 3 + 2 * index)),
  },
  levels: whole('Levels', 'Each level of the pyramid doubles the motion that can be followed.', [1, 3, 6]),
  iterations: whole('Iterations', 'The most steps on each level.', [1, 20, 100]),
  epsilon: {
    kind: 'number',
    label: 'Epsilon',
    help: 'A step no longer than this ends the level.',
    default: 0.01,
    min: 0,
    max: 1,
    slider: { min: 0, max: 1, step: 0.005 },
    unit: 'px',
  },
  minEigenvalue: {
    kind: 'number',
    label: 'Least eigenvalue',
    help: 'A window with less texture than this, in its weaker direction, is lost.',
    default: 1,
    min: 0.001,
    max: 10000,
    slider: { min: 1, max: 500, step: 1 },
  },
} satisfies ParamTable;

export type TrackParams = ParamsOf<typeof trackParams>;
