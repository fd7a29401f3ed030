import { transfer } from 'comlink';
import { useCallback, useEffect, useRef, type ReactNode } from 'react';
import { bytesOf } from '../../../core/field';
import { readField } from '../../../engine/readback';
import type { OverlayProps } from '../../../viewer/labView';
import { useLatest } from '../../../viewer/useLatest';
import type { DetileParams } from '../params';
import { formatNameOf } from '../texelFormats';
import { toolsClient } from './client';
import './tools.css';

const client = toolsClient();

/** Draws packed or compressed elements as the texels that they hold, over the panel's picture of their bytes. */
export default function Decoded({ shown, projection }: OverlayProps<DetileParams>): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { width: columns, height: rows } = projection.picture;
  const bitmap = useLatest(
    useCallback(async () => {
      const params = shown.job.params;
      const field = shown.field(params.direction === 'detile' ? 'out_linear' : 'in_linear')!;
      const elements = bytesOf(await readField(shown.gpu.device, field));
      return client.call((api) =>
        api.decode(transfer(elements, [elements.buffer]), formatNameOf(params), columns, rows),
      );
    }, [shown, columns, rows]),
  );
  useEffect(() => () => bitmap?.close(), [bitmap]);

  useEffect(() => {
    const { left, top, scale, box } = projection;
    const target = Object.assign(canvas.current!, {
      width: box.width * devicePixelRatio,
      height: box.height * devicePixelRatio,
    });
    const context = target.getContext('2d')!;
    if (!bitmap) return;
    context.scale(devicePixelRatio, devicePixelRatio);
    context.imageSmoothingEnabled = scale * columns * devicePixelRatio < bitmap.width;
    context.drawImage(bitmap, left, top, scale * columns, scale * rows);
  }, [bitmap, projection, columns, rows]);

  return <canvas ref={canvas} className="decoded" />;
}
