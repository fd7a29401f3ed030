import { lazy } from 'react';
import { mapValues } from '../core/records';
import type { FindView } from '../viewer/labView';

const modules = import.meta.glob<{ default: ReturnType<FindView> }>('./*/views/*.tsx');
const views = mapValues(modules, (load) => lazy(load));

export const findView: FindView = (lab, name) => views[`./${lab}/views/${name}.tsx`];
