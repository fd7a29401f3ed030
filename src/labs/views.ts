import type { ComponentType } from 'react';
import { mapValues } from '../core/records';
import type { ViewProps } from '../viewer/labView';
import { lazyPart } from '../viewer/lazyPart';

const modules = import.meta.glob<{ default: ComponentType<ViewProps> }>('./*/views/*.tsx');
const views = mapValues(modules, (load): unknown => lazyPart(load));

export function findView<Props extends ViewProps>(lab: string, name: string): ComponentType<Props> {
  return views[`./${lab}/views/${name}.tsx`] as ComponentType<Props>;
}
