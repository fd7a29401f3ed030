import { useEffect, useRef, type ReactNode } from 'react';
import type { Field } from '../../core/field';
import type { PicturePanel } from '../../core/panels';
import type { Gpu } from '../../engine/device';
import type { Memory } from '../../engine/memory';
import { Painter } from '../picture/painter';
import { fixedRange, sourceOf } from '../picture/source';
import { FIT, project, type Camera } from '../projection';
import { useSize } from '../useSize';

interface Still {
  /** Already in the type that the panel shows it as. */
  field: Field;
  panel: PicturePanel;
}

interface Props {
  gpu: Gpu;
  memory: Memory;
  /** The picture's name in `memory`. */
  slot: string;
  picture: Still;
  /** Sets the range of the colours. */
  baseline: Still;
  camera?: Camera;
}

/** A small picture of a field on the host, with no legend and no gestures. */
export function Thumbnail({ gpu, memory, slot, picture, baseline, camera = FIT }: Props): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const painter = useRef<Painter>(null);
  const size = useSize(canvas);
  useEffect(() => {
    const created = (painter.current = new Painter(gpu.device, canvas.current!));
    return () => created.destroy();
  }, [gpu]);
  useEffect(() => {
    const sourceIn = (name: string, { field, panel }: Still) =>
      sourceOf({ gpu, field: () => memory.upload(name, field) }, { ...panel, as: undefined });
    const [source, colours] = [sourceIn(slot, picture), sourceIn('baseline', baseline)];
    if (!source || !size) return;
    const { meaning } = source;
    if (meaning.kind !== 'category')
      painter.current!.survey([colours?.meaning.kind === meaning.kind ? colours : source]);
    painter.current!.draw(
      meaning.kind === 'vector' ? { ...source, meaning: { ...meaning, arrows: false } } : source,
      {
        projection: project(camera, source, size),
        pixelRatio: devicePixelRatio,
        range: fixedRange(meaning),
      },
    );
  }, [gpu, memory, slot, picture, baseline, camera, size]);
  return <canvas ref={canvas} />;
}
