import { useEffect, useRef, type KeyboardEvent, type MouseEvent, type ReactNode } from 'react';
import { counted } from '../../../core/text';
import type { ViewProps } from '../../../viewer/labView';
import { CATEGORIES } from '../../../viewer/picture/colours';
import { useSize } from '../../../viewer/useSize';
import type { RefitParams } from '../params';
import { treeOfTask } from '../plan';
import { scheduleOf } from '../schedule';
import { SLOTS, type Tree } from '../tree';
import { childNodes, pathAt, stretchesOf } from './icicle';
import { colourOf } from './outlines';
import { lookOf, pickedNode, type Look } from './state';

const TREELET_CATEGORIES = [
  [6, 4, 5, 7],
  [2, 1, 8],
];

/** Goes a column of pixels at a time, so a tree of any size costs about the same. */
function draw(canvas: HTMLCanvasElement, tree: Tree, colour: (node: number) => string): void {
  const { width, height } = canvas;
  const context = canvas.getContext('2d')!;
  const { starts, widths, total } = stretchesOf(tree);
  const row = height / tree.levelCount;
  const drawn = new Set<number>();
  context.clearRect(0, 0, width, height);
  for (let x = 0; x < width; x += Math.ceil(tree.levelCount / 256)) {
    for (const node of pathAt(tree, (x + 0.5) / width)) {
      if (drawn.has(node)) continue;
      drawn.add(node);
      const right = Math.max(x + 1, Math.round(((starts[node] + widths[node]) / total) * width));
      context.fillStyle = colour(node);
      const [top, bottom] = [0, 1].map((edge) => Math.floor((tree.depths[node] + edge) * row));
      context.fillRect(x, top, right - x - Number(right - x > 3), bottom - top - Number(row > 5));
    }
  }
}

/** The tree from the root down: each node lies under its parent, and is as wide as its subtree is large. */
export default function TreeDiagram(props: ViewProps<RefitParams>): ReactNode {
  const { shown, actions } = props;
  const task = shown.job;
  const tree = treeOfTask(task);
  const [look, setLook] = lookOf(props);
  const treelets =
    look.colours === 'treelet' ? scheduleOf(tree, { ...task.params, strategy: 'treelets' }) : undefined;
  const canvas = useRef<HTMLCanvasElement>(null);
  const box = useSize(canvas);
  const picked = pickedNode(props, tree);
  const { starts, widths, total } = stretchesOf(tree);

  useEffect(() => {
    // Rounds take turns between the dark colours and the light ones, so a treelet never looks like the one above it.
    const ofTreelet = (node: number) => {
      const categories = TREELET_CATEGORIES[treelets!.roundOf[node] % 2];
      return CATEGORIES[categories[treelets!.treeletOf[node] % categories.length]];
    };
    if (box) draw(canvas.current!, tree, treelets ? ofTreelet : (node) => colourOf(tree.depths[node]));
  }, [tree, treelets, box]);

  // No slot is singled out.
  const pick = (node: number | undefined) =>
    node !== undefined && node >= 0 && actions.select({ x: node, y: SLOTS });

  function onClick({ nativeEvent: { offsetX, offsetY } }: MouseEvent): void {
    const path = pathAt(tree, offsetX / box!.width);
    pick(path[Math.floor((offsetY / box!.height) * tree.levelCount)] ?? path.at(-1));
  }

  function onKeyDown(event: KeyboardEvent): void {
    if (!event.key.startsWith('Arrow')) return;
    event.preventDefault();
    if (picked === undefined) return void pick(0);
    const siblings = picked > 0 ? childNodes(tree, tree.parents[picked]) : [];
    const moves: Record<string, number | undefined> = {
      ArrowUp: tree.parents[picked],
      ArrowDown: childNodes(tree, picked)[0],
      ArrowLeft: siblings[siblings.indexOf(picked) - 1],
      ArrowRight: siblings[siblings.indexOf(picked) + 1],
    };
    pick(moves[event.key]);
  }

  return (
    <div className="refit-view refit-tree">
      <div className="refit-stage">
        <canvas
          ref={canvas}
          className="refit-canvas"
          role="application"
          aria-label="Tree. Click a node, or walk with the arrow keys"
          tabIndex={0}
          width={Math.ceil((box?.width ?? 1) * devicePixelRatio)}
          height={Math.ceil((box?.height ?? 1) * devicePixelRatio)}
          onClick={onClick}
          onKeyDown={onKeyDown}
        />
        {picked !== undefined && (
          <i
            className="mark selected"
            style={{
              left: `${(100 * starts[picked]) / total}%`,
              width: `${(100 * widths[picked]) / total}%`,
              top: `${(100 * tree.depths[picked]) / tree.levelCount}%`,
              height: `${100 / tree.levelCount}%`,
            }}
          />
        )}
      </div>
      <div className="view-bar">
        <label>
          Colour by
          <select
            value={look.colours}
            onChange={({ target }) => setLook({ colours: target.value as Look['colours'] })}
          >
            <option>level</option>
            <option>treelet</option>
          </select>
        </label>
        {treelets && counted(treelets.rounds.length, 'round')}
      </div>
    </div>
  );
}
