import type { ComponentType } from 'react';
import { mapValues } from '../core/records';
import type { ViewProps } from '../viewer/labView';
import { lazyPart } from '../viewer/lazyPart';

const modules = import.meta.glob<{ default: ComponentType<ViewProps> }>('./*/views/*.tsx');
const views = mapValues(modules, lazyPart);

export function findView<Props extends ViewProps>(lab: string, name: string): ComponentType<Props> {
  return views[`./${lab}/views/${name}.tsx`];
}

/** Has a lab's views ready to draw. One that fails to load says so in its own panel. */
export async function loadViews(lab: string): Promise<void> {
  const own = Object.keys(views).filter((path) => path.startsWith(`./${lab}/`));
  await Promise.all(own.map((path) => views[path].preload()));
}
