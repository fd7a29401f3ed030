import type { GridMeaning, GridPanel, Texel } from '../../core/panels';
import type { ViewProps } from '../labView';

export interface GridProps<Kind extends GridMeaning['kind']> extends ViewProps {
  panel: GridPanel;
  meaning: Extract<GridMeaning, { kind: Kind }>;
  /** The selection, in this panel's space. */
  selected?: Texel;
}
