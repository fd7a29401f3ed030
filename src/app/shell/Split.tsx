import { useLayoutEffect, type ReactNode } from 'react';
import { Group, useGroupRef, type Layout, type Orientation } from 'react-resizable-panels';

interface Props {
  orientation: Orientation;
  /** Each pane's percentage, by its id. */
  shares: Layout;
  onDrag: (shares: Layout) => void;
  children: ReactNode;
}

/** Resizable panes whose sizes are kept by the caller. */
export function Split({ orientation, shares, onDrag, children }: Props): ReactNode {
  const group = useGroupRef();
  useLayoutEffect(() => void group.current!.setLayout(shares), [group, shares]);
  return (
    <Group
      className="split"
      groupRef={group}
      orientation={orientation}
      defaultLayout={shares}
      resizeTargetMinimumSize={{ fine: 5, coarse: 20 }}
      onLayoutChanged={(dragged, { isUserInteraction }) => isUserInteraction && onDrag(dragged)}
    >
      {children}
    </Group>
  );
}
