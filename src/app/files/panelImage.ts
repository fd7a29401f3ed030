import { placePanels, type Placed } from '../../viewer/arrange';
import { isPicture } from '../../viewer/compare/sides';
import type { Shown } from '../../viewer/labView';
import { Painter } from '../../viewer/picture/painter';
import { fixedRange, sourceOf } from '../../viewer/picture/source';
import { FIT, project } from '../../viewer/projection';
import { useDocument } from '../store';
import { figureAsPng } from './figureImage';

/** The panels of a comparison, such as its difference, are known by their titles alone. */
export type Savable = { title: string; placed?: Placed };

const figures = () => [...document.querySelectorAll<HTMLElement>('.viewer figure[aria-label]')];

/** The panels that the viewer shows. */
export function savablePanels(a: Shown, b?: Shown): Savable[] {
  const all = placePanels(a, b).map((placed) => ({ title: placed.panel.title, placed }));
  const { enlarged, compare } = useDocument.getState().view;
  if (!enlarged && (!b || (compare?.mode ?? 'beside') === 'beside')) return all;
  const titles = new Set(figures().map((figure) => figure.ariaLabel!));
  return [...titles].map((title) => all.find((each) => each.title === title) ?? { title });
}

/** A picture in its panel's colours, a pixel for each texel. Nothing, if the panel is no picture. */
async function wholePicture({ shown, panel, twin }: Placed): Promise<Blob | null | undefined> {
  const source = isPicture(panel) ? sourceOf(shown, panel) : undefined;
  if (!source) return undefined;
  const other = twin && isPicture(twin.panel) ? sourceOf(twin.shown, twin.panel) : undefined;
  const shrink = Math.min(
    1,
    source.device.limits.maxTextureDimension2D / Math.max(source.width, source.height),
  );
  const canvas = document.createElement('canvas');
  const painter = new Painter(source.device, canvas);
  try {
    if (source.meaning.kind !== 'category')
      painter.survey(other?.meaning.kind === source.meaning.kind ? [source, other] : [source]);
    painter.draw(source, {
      projection: project(FIT, source, { width: source.width * shrink, height: source.height * shrink }),
      pixelRatio: 1,
      range: useDocument.getState().view.ranges?.[panel.id.split(':')[0]] ?? fixedRange(source.meaning),
    });
    return await new Promise((resolve) => canvas.toBlob(resolve));
  } finally {
    painter.destroy();
  }
}

export async function panelAsPng({ title, placed }: Savable): Promise<Blob> {
  const figure = figures().find(({ ariaLabel }) => ariaLabel === title);
  // Some overlays only act, and draw nothing.
  const drawnOver =
    placed && 'overlay' in placed.panel && placed.panel.overlay && figure?.querySelector('.overlay > *');
  const whole = placed && !drawnOver ? await wholePicture(placed) : undefined;
  const png = whole ?? (figure && (await figureAsPng(figure)));
  if (!png) throw new Error(`The browser could not make a picture of ${title}`);
  return png;
}
