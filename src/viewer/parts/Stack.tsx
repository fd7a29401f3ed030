import { useMemo, type ReactNode } from 'react';
import { byteLength } from '../../core/field';
import { clamp } from '../../core/numbers';
import type { PicturePanel } from '../../core/panels';
import { Pager } from '../grids/Pager';
import { Picture, type PictureProps } from '../picture/Picture';
import { choose, chosenIn } from './choice';

const CUBE_FACES = ['+X', '−X', '+Y', '−Y', '+Z', '−Z'];

interface Step {
  panel: PicturePanel;
  level: number;
  layer: number;
  layers: number;
}

const within = (count: number, wanted: unknown) => clamp(Math.round(Number(wanted)) || 0, 0, count - 1);

/** The panel for one layer of one level, or for the nearest that there is. */
function stepTo(whole: PicturePanel, wantedLevel: unknown, wantedLayer: unknown): Step {
  if (!whole.stack) return { panel: whole, level: 0, layer: 0, layers: 1 };
  const { dtype, levels } = whole.stack;
  const level = within(levels.length, wantedLevel);
  const { field, space, layers, shape } = levels[level];
  const layer = within(layers, wantedLayer);
  const as = { dtype, shape, byteOffset: layer * byteLength({ dtype, shape }) };
  return { panel: { ...whole, field, space, as }, level, layer, layers };
}

/** A texture with mip levels, layers or slices, one picture at a time. */
export default function Stack(props: PictureProps): ReactNode {
  const { panel: whole, twin, view } = props;
  const { levels, noun } = whole.stack!;
  const [wantedLevel, wantedLayer] = [chosenIn(view, whole, 'level'), chosenIn(view, whole, 'layer')];
  const { panel, level, layer, layers } = useMemo(
    () => stepTo(whole, wantedLevel, wantedLayer),
    [whole, wantedLevel, wantedLayer],
  );
  const stepped = useMemo(
    () => twin && { ...twin, panel: stepTo(twin.panel, level, layer).panel },
    [twin, level, layer],
  );
  const pager = (part: 'level' | 'layer', name: string, value: number, count: number) =>
    count > 1 && (
      <Pager
        noun={name}
        value={value}
        first={0}
        last={count - 1}
        onChange={(to) => choose(props, whole, part, to)}
      />
    );
  const controls = (
    <>
      {pager('layer', noun, layer, layers)}
      {noun === 'face' && <b>{CUBE_FACES[layer % CUBE_FACES.length]}</b>}
      {pager('level', 'level', level, levels.length)}
    </>
  );
  return <Picture {...props} panel={panel} twin={stepped} controls={controls} />;
}
