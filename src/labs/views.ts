import type { ComponentType } from 'react';
import { mapValues } from '../core/records';
import { lazyPart } from '../viewer/lazyPart';

const modules = import.meta.glob<{ default: ComponentType<object> }>('./*/views/*.tsx');
const views = mapValues(modules, lazyPart);

/** The caller says which props the view takes: a panel's, an overlay's or those of a lab's tools. */
export function findView<Props>(lab: string, name: string): ComponentType<Props> {
  return views[`./${lab}/views/${name}.tsx`] as ComponentType<Props>;
}

/** Has a lab's views ready to draw. One that fails to load says so in its own panel. */
export async function loadViews(lab: string): Promise<void> {
  const own = Object.keys(views).filter((path) => path.startsWith(`./${lab}/`));
  await Promise.all(own.map((path) => views[path].preload()));
}
