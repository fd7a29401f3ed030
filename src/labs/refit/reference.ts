import { createField, type Fields } from '../../core/field';
import type { Task } from '../../core/lab';
import { boxAt } from './boxes';
import { fitTree, primitiveBoxes, sahCost, slotBoxes, type Fit } from './fit';
import { hasInstances, type RefitParams } from './params';
import { posed } from './pose';
import { quantise } from './quantise';
import { firstHit } from './rays';
import { SLOTS, treeOf } from './tree';

const INSTANCES_PER_GROUP = 16;

export function fitOf(task: Task<RefitParams>, primitives = primitiveBoxes(task)): Fit {
  return fitTree(treeOf(task.inputs.children, primitives.masks.length), primitives);
}

export function refitReference(task: Task<RefitParams>): Fields {
  const { params } = task;
  const primitives = primitiveBoxes(task);
  if (params.op === 'trace') return traceRays(fitOf(task, primitives), posed(task).inputs);
  const count = primitives.masks.length;
  const groups = Math.ceil(count / INSTANCES_PER_GROUP);
  const rows = Math.max(1, Math.ceil(groups / params.maxGroupsX));
  return {
    ...(params.op === 'refit' && nodeOutputs(fitOf(task, primitives), params)),
    ...(hasInstances(params) && {
      instanceBounds: createField('f32', [count, 6], primitives.bounds),
      instanceMasks: createField('u8', [count], primitives.masks),
      dispatch: createField('u32', [3], [Math.min(groups, params.maxGroupsX), rows, 1]),
    }),
  };
}

export function nodeOutputs(fit: Fit, { quantizer }: RefitParams): Fields {
  const { nodeCount } = fit.tree;
  const quantOrigin = createField('f32', [nodeCount, 3]);
  const quantExp = createField('i32', [nodeCount, 3]);
  const quantBoxes = createField('u8', [nodeCount, SLOTS, 6]);
  for (let node = 0; node < nodeCount; node++) {
    const { origin, exp, bytes } = quantise(quantizer, boxAt(fit.nodes.bounds, node), slotBoxes(fit, node));
    for (let axis = 0; axis < 3; axis++) {
      quantOrigin.data[3 * node + axis] = origin[axis];
      quantExp.data[3 * node + axis] = exp[axis];
    }
    for (let slot = 0; slot < SLOTS; slot++) {
      for (let side = 0; side < 6; side++)
        quantBoxes.data[6 * (SLOTS * node + slot) + side] = bytes[slot][side];
    }
  }
  return {
    nodeBounds: createField('f32', [nodeCount, 6], fit.nodes.bounds),
    nodeMasks: createField('u8', [nodeCount], fit.nodes.masks),
    sahCost: createField('f32', [1], [sahCost(fit)]),
    quantOrigin,
    quantExp,
    quantBoxes,
  };
}

function traceRays(fit: Fit, inputs: Fields): Fields {
  const [rayCount] = inputs.rays.shape;
  const [hitT, hitPrim] = [createField('f32', [rayCount]), createField('i32', [rayCount])];
  for (let ray = 0; ray < rayCount; ray++) {
    ({ t: hitT.data[ray], primitive: hitPrim.data[ray] } = firstHit(fit, inputs, ray));
  }
  return { hitT, hitPrim };
}
