import type { Panel, PicturePanel } from '../../core/panels';
import { isGrid } from '../../core/panels';
import type { Placed } from '../../viewer/arrange';
import { Painter } from '../../viewer/picture/painter';
import { fixedRange, sourceOf } from '../../viewer/picture/source';
import { FIT, project } from '../../viewer/projection';
import { useDocument } from '../store';

const isPicture = (panel: Panel): panel is PicturePanel => 'field' in panel && !isGrid(panel);

/** A picture in its panel's colours, a pixel for each texel. Nothing, if the panel is more than a picture. */
async function wholePicture({ shown, panel, twin }: Placed): Promise<Blob | null | undefined> {
  const source = isPicture(panel) && !panel.overlay ? sourceOf(shown, panel) : undefined;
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

async function asOnScreen({ panel }: Placed): Promise<Blob | null> {
  const figure = document.querySelector<HTMLElement>(`figure[aria-label="${CSS.escape(panel.title)}"]`);
  if (!figure) throw new Error(`${panel.title} is saved as it is on the screen, so show all panels first`);
  const { toBlob } = await import('html-to-image');
  return toBlob(figure, {
    skipFonts: true,
    filter: (node) => !node.matches?.('.readout, button.icon'),
    pixelRatio: Math.max(2, devicePixelRatio),
  });
}

export async function panelAsPng(placed: Placed): Promise<Blob> {
  const png = (await wholePicture(placed)) ?? (await asOnScreen(placed));
  if (!png) throw new Error(`The browser could not make a picture of ${placed.panel.title}`);
  return png;
}
