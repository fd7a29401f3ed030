import type { Task } from '../../core/lab';
import type { Panel } from '../../core/panels';
import { counted } from '../../core/text';
import { geometryOf, hasTree, type RefitParams } from './params';
import { primitiveCountOf, treeOfTask } from './plan';

export const PRIMITIVE_NOUNS = { triangles: 'triangle', boxes: 'box', instances: 'instance' };

const RAYS: Panel = {
  id: 'rays',
  title: 'Rays',
  field: 'in_rays',
  space: 'rays',
  span: 'all',
  meaning: {
    kind: 'table',
    heads: ['x', 'y', 'z', 'tMin', 'dx', 'dy', 'dz', 'tMax'],
    beside: ['hitPrim', 'hitT', 'steps'].map((name) => ({
      field: `out_${name}`,
      heads: [name],
      before: true,
    })),
  },
};

export function refitPanels(task: Task<RefitParams>): Panel[] {
  const { params } = task;
  const geometry = geometryOf(params);
  const note = counted(primitiveCountOf(task), PRIMITIVE_NOUNS[geometry], geometry);
  const scene: Panel = {
    id: 'scene',
    title: 'Scene',
    view: 'Scene',
    span: 2,
    tall: true,
    compared: true,
    draws: hasTree(params) ? 'out_nodeBounds' : undefined,
    note,
  };
  const counts: Panel = {
    id: 'counts',
    title: 'Group counts',
    view: 'Counts',
    compared: true,
    note: params.indirect ? 'indirect' : 'direct',
  };
  if (!hasTree(params)) return [scene, { ...counts, tall: true }];
  const { nodeCount, levelCount } = treeOfTask(task);
  return [
    scene,
    {
      id: 'tree',
      title: 'Tree',
      view: 'TreeDiagram',
      compared: true,
      note: `${counted(nodeCount, 'node')}, ${levelCount.toLocaleString('en')} deep`,
    },
    {
      id: 'cost',
      title: 'SAH cost',
      view: 'CostPlot',
      compared: true,
      draws: 'out_sahCost',
      note: 'over time',
    },
    ...(params.op === 'trace' ? [RAYS] : []),
    {
      id: 'trees',
      title: 'Stale, refitted, rebuilt',
      view: 'ThreeTrees',
      span: 'all',
      tall: true,
      note: 'picture and traversal steps',
    },
    { id: 'strategies', title: 'Strategies', view: 'Strategies', span: 2, note: 'the built-in programs' },
    counts,
  ];
}
