import { useCallback, useLayoutEffect, useRef, type CSSProperties, type ReactNode } from 'react';
import { dtypes } from '../../core/field';
import { inShortSteps } from '../../core/steps';
import { formatBits, formatValue } from '../../core/text';
import { toTexels, type Projection } from '../projection';
import { useLatest } from '../useLatest';
import { convertedVector } from './convertedVector';
import { useRegion, type Region } from './region';
import type { Source } from './source';

const FONT_PX = 11;
const LINE_PX = 13;
/** A monospace character is about this wide, as a share of the font's size. */
const ADVANCE = 0.61;
const MAX_CHANNELS = 4;

/** Writes each texel's value in its cell, in the legend's unit, once there is room, and its stored bits once there is more. */
export function CellValues({ source, projection }: { source: Source; projection: Projection }): ReactNode {
  const canvas = useRef<HTMLCanvasElement>(null);
  const { scale, box } = projection;
  const { bytes, kind } = dtypes[source.dtype];
  const roomy =
    scale >=
    Math.max(
      kind === 'float' ? 64 : bytes === 1 ? 28 : 44,
      LINE_PX * Math.min(source.channels, MAX_CHANNELS) + 4,
    );
  const [x, y] = toTexels(projection, 0, 0).map(Math.floor);
  const region = useRegion(
    source,
    roomy
      ? { x, y, width: Math.ceil(box.width / scale) + 1, height: Math.ceil(box.height / scale) + 1 }
      : undefined,
  );

  const written = useLatest(
    useCallback(
      async () =>
        region && { source: region.source, projection, text: await writeValues(region, projection) },
      [region, projection],
    ),
  );
  const shown = region && written?.source === source ? written : undefined;
  useLayoutEffect(() => {
    // A bitmap that has been handed over is empty.
    if (shown?.text.width) canvas.current!.getContext('bitmaprenderer')!.transferFromImageBitmap(shown.text);
  }, [shown]);
  return (
    shown && (
      <canvas
        ref={canvas}
        className="cell-values"
        style={placing(shown.projection, projection)}
        aria-hidden
      />
    )
  );
}

/** Text that was written for an earlier view follows the picture until the new text is ready. */
function placing(written: Projection, { left, top, scale }: Projection): CSSProperties {
  const growth = scale / written.scale;
  const { width, height } = written.box;
  return {
    width,
    height,
    transform: `translate(${left - growth * written.left}px, ${top - growth * written.top}px) scale(${growth})`,
  };
}

/** A large screen has thousands of cells, so they are written a row at a time, with pauses. */
async function writeValues(
  { x, y, width, height, values, source }: Region,
  { left, top, scale, box }: Projection,
): Promise<ImageBitmap> {
  const side = (cssPixels: number) => Math.max(1, Math.round(cssPixels * devicePixelRatio));
  const canvas = new OffscreenCanvas(side(box.width), side(box.height));
  // This keeps the canvas off a software adapter, whose backlog would otherwise stop the page for seconds.
  const context = canvas.getContext('2d', {
    willReadFrequently: source.device.adapterInfo.isFallbackAdapter,
  })!;
  context.scale(devicePixelRatio, devicePixelRatio);
  Object.assign(context, { textAlign: 'center', textBaseline: 'middle' });
  const channels = values.shape[2];
  const shownChannels = Math.min(channels, MAX_CHANNELS);
  const withBits = scale >= Math.max(76, 2 * LINE_PX * shownChannels + 4);
  const font = getComputedStyle(document.documentElement).getPropertyValue('--mono');
  let fontPx: number;

  function writeCell(texel: number): void {
    const place = { x: x + (texel % width), y: y + Math.floor(texel / width) };
    const converted = convertedVector(source.meaning, values, texel * channels, place);
    const lines = Array.from({ length: shownChannels }, (_, channel) => {
      const index = texel * channels + channel;
      const value = converted?.[channel] ?? formatValue(values, index);
      return withBits ? [value, formatBits(values, index)] : [value];
    }).flat();
    const [middleX, middleY] = [left + (place.x + 0.5) * scale, top + (place.y + 0.5) * scale];
    lines.forEach((line, row) => {
      const lineY = middleY + (row - (lines.length - 1) / 2) * LINE_PX;
      const fitting = Math.min(FONT_PX, Math.floor((scale - 4) / ADVANCE / line.length));
      if (fitting !== fontPx) context.font = `${(fontPx = fitting)}px ${font}`;
      // A plate makes the text readable on any colour. An outline would too, but takes several times as long.
      const plate = Math.round(line.length * fitting * ADVANCE) + 4;
      context.fillStyle = '#000a';
      context.fillRect(Math.round(middleX - plate / 2), Math.round(lineY - LINE_PX / 2) - 1, plate, LINE_PX);
      context.fillStyle = withBits && row % 2 ? '#c4cad4' : '#fff';
      context.fillText(line, middleX, lineY);
    });
  }

  const writeRow = (row: number) => {
    for (let column = 0; column < width; column++) writeCell(row * width + column);
  };
  await inShortSteps(Array.from({ length: height }, (_, row) => () => writeRow(row)));
  return canvas.transferToImageBitmap();
}
