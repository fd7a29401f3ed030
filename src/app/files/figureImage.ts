const words = (text: string) => text.trim().split(/\s+/);

const PAINT = words(`
  color display dominant-baseline fill fill-opacity font-family font-size font-style font-weight opacity paint-order
  stroke stroke-dasharray stroke-linecap stroke-linejoin stroke-opacity stroke-width text-anchor vector-effect visibility`);

/** The properties that panels use. Copying all that the browser knows takes seconds for a large table. */
const COPIED = [
  ...PAINT,
  ...words(`
    accent-color align-content align-items align-self appearance background border-collapse border-color border-radius
    border-spacing border-style border-width box-shadow box-sizing clip-path color-scheme flex flex-flow
    font-variant-ligatures font-variant-numeric gap grid-area grid-auto-columns grid-auto-flow grid-auto-rows
    grid-template-columns grid-template-rows height image-rendering inset isolation justify-content justify-items
    justify-self letter-spacing line-height list-style margin max-height max-width min-height min-width object-fit order
    outline outline-offset overflow overflow-wrap padding position rotate scrollbar-color scrollbar-width text-align
    text-decoration text-overflow text-transform transform transform-origin translate vertical-align white-space width
    writing-mode z-index`),
];

/** html-to-image copies the inside of an SVG without the stylesheet's rules. Returns a way to undo this. */
function inlinePaint(figure: HTMLElement): () => void {
  const shapes = [...figure.querySelectorAll<SVGElement>('svg *')].map((shape) => {
    const computed = getComputedStyle(shape);
    const names = PAINT.filter((name) => !shape.style.getPropertyValue(name));
    return { shape, added: names.map((name) => [name, computed.getPropertyValue(name)]) };
  });
  for (const { shape, added } of shapes)
    for (const [name, value] of added) shape.style.setProperty(name, value);
  return () => {
    for (const { shape, added } of shapes) for (const [name] of added) shape.style.removeProperty(name);
  };
}

/** A panel as it is on the screen. */
export async function figureAsPng(figure: HTMLElement): Promise<Blob | null> {
  const { toBlob } = await import('html-to-image');
  const font = await import('@fontsource-variable/inter/files/inter-latin-wght-normal.woff2?inline');
  // A copy of a control keeps only its attributes.
  for (const option of figure.querySelectorAll('option')) option.defaultSelected = option.selected;
  for (const input of figure.querySelectorAll('input')) input.defaultChecked = input.checked;
  const restore = inlinePaint(figure);
  try {
    return await toBlob(figure, {
      fontEmbedCSS: `@font-face { font-family: 'Inter Variable'; font-weight: 100 900; src: url(${font.default}) }`,
      includeStyleProperties: COPIED,
      filter: (node) => !node.matches?.('.readout, button.icon'),
      pixelRatio: Math.max(2, devicePixelRatio),
    });
  } finally {
    restore();
  }
}
