import { useMemo, useRef, type ReactNode } from 'react';
import type { ViewProps } from '../../../viewer/labView';
import { useSize } from '../../../viewer/useSize';
import { hasTree, type RefitParams } from '../params';
import { treeOfTask } from '../plan';
import { outlinesOf } from './outlines';
import { lookOf, pickedNode, sceneOf, type Look } from './state';
import { useRebuilt } from './useBuilder';
import { useTraced } from './useTraced';
import { Viewport } from './Viewport';

/** The scene, traced through the refitted tree, with the boxes that the GPU wrote. */
export default function Scene(props: ViewProps<RefitParams>): ReactNode {
  const { shown } = props;
  const task = shown.job;
  const tree = hasTree(task.params) ? treeOfTask(task) : undefined;
  const [look, setLook] = lookOf(props);
  const level = Math.min(look.level, tree?.levelCount ?? 0);
  const picked = tree && pickedNode(props, tree);
  const stage = useRef<HTMLDivElement>(null);
  // Instances alone have no tree, so one is built to draw them.
  const { children = task.inputs.children } = useRebuilt(sceneOf(shown.job), 0, !tree);
  const { traced, failure } = useTraced(props, { children, box: useSize(stage) });
  const list = useMemo(
    () => tree && outlinesOf(tree, look.boxes, level, picked),
    [tree, look.boxes, level, picked],
  );
  const outlines = useMemo(() => list && { list, shown }, [list, shown]);

  return (
    <div className="refit-view refit-scene">
      <div className="refit-stage" ref={stage}>
        <Viewport
          {...props}
          label={props.sideB ? 'Scene of side B' : 'Scene'}
          wheelZooms
          traced={traced}
          outlines={outlines}
        />
        {props.sideB && !failure && <p className="readout">Time {task.params.time}</p>}
        {failure && (
          <p className="readout" role="alert">
            {failure}
          </p>
        )}
      </div>
      {tree && (
        <div className="view-bar">
          <label>
            Boxes
            <select
              value={look.boxes}
              onChange={({ target }) => setLook({ boxes: target.value as Look['boxes'] })}
            >
              <option>none</option>
              <option>exact</option>
              <option>quantised</option>
            </select>
          </label>
          <label>
            Level
            <input
              type="number"
              className="number"
              min={0}
              max={tree.levelCount}
              value={level}
              disabled={look.boxes === 'none'}
              onChange={({ target }) => setLook({ level: Math.max(0, target.valueAsNumber || 0) })}
            />
          </label>
        </div>
      )}
    </div>
  );
}
