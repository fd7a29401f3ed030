import type { Field } from '../../../core/field';
import type { Task } from '../../../core/lab';
import { serve } from '../../../viewer/workerServer';
import { buildTree } from '../build';
import { fitTree, primitiveBoxes, sahCost } from '../fit';
import type { RefitParams } from '../params';
import { treeOf } from '../tree';

let scene: Task<RefitParams>;

const boxesAt = (time: number) => primitiveBoxes({ ...scene, params: { ...scene.params, time } });

const api = {
  load(task: Task<RefitParams>): void {
    scene = task;
  },

  rebuild(time: number, progress: (share: number) => void): Field {
    return buildTree(boxesAt(time).bounds, progress);
  },

  costs(time: number): { time: number; refitted: number; rebuilt: number } {
    const boxes = boxesAt(time);
    const costOf = (children: Field) => sahCost(fitTree(treeOf(children, boxes.masks.length), boxes));
    return { time, refitted: costOf(scene.inputs.children), rebuilt: costOf(buildTree(boxes.bounds)) };
  },
};

export type BuilderApi = typeof api;
serve(api);
