/** A ref that scrolls its panel, and never the page, until the element can be seen. */
export function reveal(element: HTMLElement | null): void {
  const scroller = element?.closest('.panel-body');
  if (!element || !scroller) return;
  const [inner, outer] = [element.getBoundingClientRect(), scroller.getBoundingClientRect()];
  if (inner.top < outer.top + inner.height || inner.bottom > outer.bottom)
    scroller.scrollTop += inner.top - outer.top - outer.height / 2;
}
