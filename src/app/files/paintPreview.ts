import type { Field } from '../../core/field';
import type { Kind } from '../../formats/presets';
import type { Preview } from '../../formats/preview';
import { KINDS, toRgba, WHEEL } from '../../viewer/picture/colours';

type Colour = number[];

/** A small file is drawn at least this wide, so that its arrows are sharp. */
const CANVAS_WIDTH = 480;
const ARROWS_ACROSS = 10;

const [RIM, STILL] = [WHEEL.slice(0, 8).map(toRgba), toRgba(WHEEL[8])];
const NONE_WRITTEN = toRgba(KINDS[4].colour);

const mix = (a: Colour, b: Colour, share: number) =>
  a.map((channel, at) => channel + (b[at] - channel) * share);

/** The panels' colour wheel, which reaches its rim at the typical vector's length. */
function motionColours({ field: { data }, typical = [1, 0] }: Preview): (texel: number) => Colour {
  return (texel) => {
    const [x, y] = data.subarray(2 * texel, 2 * texel + 2);
    if (!Number.isFinite(x + y)) return NONE_WRITTEN;
    const eighths = 8 + Math.atan2(y, x) / (Math.PI / 4);
    const rim = mix(RIM[Math.floor(eighths) % 8], RIM[(Math.floor(eighths) + 1) % 8], eighths % 1);
    return mix(STILL, rim, Math.min(1, Math.sqrt(Math.hypot(x, y) / Math.hypot(...typical))));
  };
}

/** Near is light. Device depth crowds at one end, so the greys go by rank among the distinct values. */
function depthColours({ data }: Field, nearIsOne: boolean): (texel: number) => Colour {
  const values = [...new Set(data.filter(Number.isFinite).toSorted())];
  const ranks = new Map(values.map((value, rank) => [value, (rank + 0.5) / values.length]));
  return (texel) => {
    const rank = ranks.get(data[texel]) ?? Number(!nearIsOne);
    const grey = nearIsOne ? rank : 1 - rank;
    return [grey, grey, grey];
  };
}

function pictureColours({ dtype, data }: Field): (texel: number) => Colour {
  return (texel) =>
    dtype === 'u8' ? Array(3).fill(data[texel] / 255) : [...data.subarray(4 * texel, 4 * texel + 3)];
}

/** Arrows at their true length, from points on a grid to where those were in the previous frame. */
function drawArrows(context: CanvasRenderingContext2D, { field, width: frameWidth }: Preview): void {
  const [height, width] = field.shape;
  const zoom = context.canvas.width / width;
  const step = Math.max(1, Math.round(width / ARROWS_ACROSS));
  context.beginPath();
  for (let y = step >> 1; y < height; y += step) {
    for (let x = step >> 1; x < width; x += step) {
      const at = 2 * (y * width + x);
      const [dx, dy] = [field.data[at], field.data[at + 1]].map(
        (axis) => (axis * context.canvas.width) / frameWidth,
      );
      if (!(Math.hypot(dx, dy) > 0)) continue;
      const [left, top] = [(x + 0.5) * zoom, (y + 0.5) * zoom];
      context.rect(left - 1.5, top - 1.5, 3, 3);
      context.moveTo(left, top);
      context.lineTo(left + dx, top + dy);
    }
  }
  for (const [strokeStyle, lineWidth] of [
    ['#000a', 4.5],
    ['#fff', 2],
  ] as const)
    Object.assign(context, { strokeStyle, lineWidth }).stroke();
}

export function paintPreview(
  canvas: HTMLCanvasElement,
  preview: Preview,
  kind: Kind,
  nearIsOne = false,
): void {
  const { field } = preview;
  const [height, width] = field.shape;
  const colourAt =
    kind === 'motion'
      ? motionColours(preview)
      : kind === 'depth'
        ? depthColours(field, nearIsOne)
        : pictureColours(field);
  const image = new ImageData(width, height);
  for (let texel = 0; texel < width * height; texel++) {
    const [red, green, blue] = colourAt(texel);
    image.data.set([255 * red, 255 * green, 255 * blue, 255], 4 * texel);
  }
  const texels = new OffscreenCanvas(width, height);
  texels.getContext('2d')!.putImageData(image, 0, 0);

  const zoom = Math.max(1, Math.floor(CANVAS_WIDTH / Math.max(width, height)));
  const context = Object.assign(canvas, { width: width * zoom, height: height * zoom }).getContext('2d')!;
  context.imageSmoothingEnabled = false;
  context.drawImage(texels, 0, 0, canvas.width, canvas.height);
  if (kind === 'motion') drawArrows(context, preview);
}
