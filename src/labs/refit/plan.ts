import { InputError } from '../../core/errors';
import { byteLength, type Dtype, type Field } from '../../core/field';
import { ANY_ARRAY, extent, type Extent, type InputSpec, type InputSpecs } from '../../core/inputs';
import type { Plan, Task } from '../../core/lab';
import type { OutputSpec } from '../../core/gpuJob';
import { mapValues } from '../../core/records';
import { memo } from '../../core/memo';
import { selectionOf } from './instances';
import { geometryOf, hasInstances, hasTree, MAX_GROUPS, type RefitParams } from './params';
import { MOVING_INPUT, posed } from './pose';
import { scheduleOf } from './schedule';
import { lanesTable, linksTable, posesTable, roundsTable, sizesTable } from './tables';
import { SLOTS, treeOf, type Tree } from './tree';

/** The rows of `groupCounts` before those of the rounds. */
const FIXED_COUNTS = 3;

const input = (label: string, dtype: Dtype, rows: string, ...rest: Extent[]): InputSpec => ({
  label,
  dtype,
  shape: [extent(rows, Number(rows === 'nodes')), ...rest],
});

const PRIMITIVE_INPUTS: Record<RefitParams['geometry'], InputSpecs> = {
  triangles: {
    vertices: input('Vertices', 'f32', 'vertices', 3),
    indices: input('Indices', 'u32', 'triangles', 3),
    previousVertices: { ...input('Last frame', 'f32', 'vertices', 3), optional: true },
  },
  boxes: { boxes: input('Boxes', 'f32', 'boxes', 6) },
  instances: {
    transforms: input('Transforms', 'f32', 'descriptors', 3, 4),
    objectIds: input('Object ids', 'i32', 'descriptors'),
    objectBounds: input('Object boxes', 'f32', 'objects', 6),
    masks: { ...input('Ray masks', 'u8', 'descriptors'), optional: true },
    pointers: { ...input('Pointers', 'u32', 'entries'), optional: true },
  },
};

const tracesNoTriangles = ({ op, geometry }: RefitParams) => op === 'trace' && geometry !== 'triangles';

export function refitInputs(params: RefitParams): InputSpecs {
  const specs: InputSpecs = {
    ...(hasTree(params) && { children: input('Tree', 'i32', 'nodes', SLOTS) }),
    ...PRIMITIVE_INPUTS[geometryOf(params)],
    ...(params.op === 'trace' && { rays: input('Rays', 'f32', 'rays', 8) }),
  };
  // The plan refuses this pairing, and no complaint about an input must get there first.
  const anything = ({ label }: InputSpec): InputSpec => ({ label, ...ANY_ARRAY, optional: true });
  return tracesNoTriangles(params) ? mapValues(specs, anything) : specs;
}

const checkIndices = memo(({ data }: Field, vertexCount: number) => {
  const at = data.findIndex((index) => index >= vertexCount);
  if (at < 0) return;
  throw new InputError(
    `indices: triangle ${Math.floor(at / 3)} is out of range: it names vertex ${data[at]} of ${vertexCount}`,
  );
}, 4);

export function primitiveCountOf(task: Task<RefitParams>): number {
  if (hasInstances(task.params)) return selectionOf(task).descriptors.length;
  return task.inputs[task.params.geometry === 'boxes' ? 'boxes' : 'indices'].shape[0];
}

export function treeOfTask(task: Task<RefitParams>): Tree {
  return treeOf(task.inputs.children, primitiveCountOf(task));
}

export function refitPlan(task: Task<RefitParams>): Plan {
  const { params } = task;
  if (tracesNoTriangles(params)) {
    throw new InputError(`geometry must be triangles when op is trace, not ${params.geometry}`);
  }
  const geometry = geometryOf(params);
  if (geometry === 'triangles') checkIndices(task.inputs.indices, task.inputs.vertices.shape[0]);
  const primitiveCount = primitiveCountOf(task);
  const tree = hasTree(params) ? treeOfTask(task) : undefined;
  const schedule = tree && scheduleOf(tree, params);
  const { inputs } = posed(task);
  const nodeCount = tree?.nodeCount ?? 0;
  const roundCount = schedule?.rounds.length ?? 0;
  const rayCount = inputs.rays?.shape[0] ?? 0;
  const poseCount = inputs.previousVertices ? 2 : 1;

  // Whatever the operation does not promise is still there, as a view, so that one program serves them all.
  const output = (promised: boolean, dtype: Dtype, ...shape: number[]): OutputSpec => ({
    dtype,
    shape,
    role: promised ? 'result' : 'view',
  });
  const perInstance = (dtype: Dtype, ...rest: number[]): OutputSpec => ({
    ...output(true, dtype, primitiveCount, ...rest),
    reserveBytes: byteLength({ dtype, shape: [...(inputs.pointers ?? inputs.objectIds).shape, ...rest] }),
  });
  const refits = params.op === 'refit';
  return {
    outputs: {
      ...(tree && {
        nodeBounds: output(refits, 'f32', nodeCount, 6),
        nodeMasks: output(refits, 'u8', nodeCount),
        sahCost: output(refits, 'f32', 1),
        quantOrigin: output(refits, 'f32', nodeCount, 3),
        quantExp: output(refits, 'i32', nodeCount, 3),
        quantBoxes: output(refits, 'u8', nodeCount, SLOTS, 6),
      }),
      ...(geometry === 'instances' && {
        instanceBounds: perInstance('f32', 6),
        instanceMasks: perInstance('u8'),
      }),
      dispatch: output(geometry === 'instances', 'u32', 3),
      groupCounts: output(false, 'u32', FIXED_COUNTS + roundCount, 3),
      ...(params.op === 'trace' && {
        hitT: output(true, 'f32', rayCount),
        hitPrim: output(true, 'i32', rayCount),
        steps: output(false, 'u32', rayCount),
      }),
    },
    values: {
      triangles: geometry === 'triangles',
      instanced: geometry === 'instances',
      primitives: primitiveCount,
      firstEntry: geometry === 'instances' ? selectionOf(task).firstEntry : 0,
      vertexCount: inputs.vertices?.shape[0] ?? 0,
      nodeCount,
      rayCount,
      poseCount,
      refitCount: tree ? poseCount : 0,
      roundCount,
      lastRoundHasTriangles: geometry === 'triangles' && schedule!.lastRoundHasPrimitives,
      laneTotal: schedule?.laneNodes.length ?? 0,
      groupLanes: schedule?.groupLanes ?? 1,
      groupTotal: schedule?.groupCount ?? 0,
      // Rows are limited too, and an indirect dispatch with too many would silently do nothing.
      rowGroups: Math.max(
        params.maxGroupsX,
        Math.ceil(Math.max(nodeCount, primitiveCount / 16, rayCount / 16) / MAX_GROUPS),
      ),
    },
    tables: {
      poses: () => posesTable(inputs[MOVING_INPUT[geometry]], inputs.previousVertices),
      corners: () => inputs.indices ?? NO_ROWS,
      sizes: () => sizesTable(primitiveCount, nodeCount),
      rounds: () => (schedule ? roundsTable(schedule) : NO_ROWS),
      ...(schedule && {
        links: () => linksTable(tree),
        lanes: () => lanesTable(tree, schedule, inputs.indices),
      }),
    },
  };
}

const NO_ROWS: Field = { dtype: 'u32', shape: [0, 3], data: new Uint32Array() };
