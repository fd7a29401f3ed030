import type { Field } from '../../core/field';
import type { Task } from '../../core/lab';
import type { Meaning, Panel } from '../../core/panels';
import { plainMeaning } from '../../core/plainMeaning';
import type { MotionParams } from './params';

const TEMPORAL_PANELS = {
  accumulation: {
    id: 'accumulation',
    title: 'Temporal accumulation',
    note: 'a scene of its own; the truth has 36 samples a pixel',
    view: 'Accumulation',
    span: 'all',
  },
  reprojection: { id: 'reprojection', title: 'Reprojection', view: 'Reprojection', span: 'all' },
} satisfies Record<string, Panel>;

/** A colour frame of another size than the depth shares no selection with it. */
function colourPanel({ dtype, shape: [height, width, channels = 1] }: Field, depth: Field): Panel {
  const isSameSize = height === depth.shape[0] && width === depth.shape[1];
  const meaning = plainMeaning(Math.min(channels, 3), dtype === 'u8' ? 255 : 1);
  return {
    id: 'colour',
    title: 'Colour frame',
    field: 'in_colour',
    meaning,
    space: isSameSize ? undefined : 'colour',
  };
}

export function motionPanels({ params, inputs }: Task<MotionParams>): Panel[] {
  if (params.show !== 'kernel') return [TEMPORAL_PANELS[params.show]];
  const [height, width] = inputs.depth.shape;
  const motion = (sentinel: string): Meaning => ({
    kind: 'vector',
    unit: 'px',
    scale: [width, height],
    arrows: true,
    special: { value: [65504, -65504], label: sentinel },
  });
  const far = { value: params.reversedZ ? 0 : 1, label: 'far' };
  return [
    ...(inputs.colour ? [colourPanel(inputs.colour, inputs.depth)] : []),
    {
      id: 'depth',
      title: 'Depth',
      field: 'in_depth',
      meaning: { kind: 'scalar', unit: 'device depth', special: far, reversed: !params.reversedZ },
    },
    { id: 'geometry', title: 'Object motion', field: 'in_geometry', meaning: motion('none written') },
    {
      id: 'motion',
      title: 'Motion out',
      field: 'out_motion',
      leads: true,
      compared: true,
      meaning: motion('history rejected'),
    },
    {
      id: 'source',
      title: 'Source offset',
      field: 'out_source',
      compared: true,
      meaning: { kind: 'vector', unit: 'px', relative: true },
    },
    {
      id: 'thinMask',
      title: 'Thin mask',
      field: 'out_thinMask',
      meaning: { kind: 'category', labels: ['other', 'thin'] },
    },
    {
      id: 'axes',
      title: 'Axes',
      field: 'out_axes',
      meaning: { kind: 'category', labels: ['neither', 'narrow in x', 'in y', 'both'] },
    },
  ];
}
