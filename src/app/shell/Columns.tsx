import { useMemo, useRef, type ReactNode } from 'react';
import { Panel, Separator, type Layout as Shares } from 'react-resizable-panels';
import { clamp } from '../../core/numbers';
import { useSize } from '../../viewer/useSize';
import { paneWidths, useLayout, useWindowWidth } from './layout';
import { closeDetails, showDetails, usePanes } from './panes';
import { Split } from './Split';

/** The parts of the page, for a layout to place. */
export type Parts = Record<'controls' | 'stage' | 'code' | 'details', ReactNode>;

/** Closed details show only their tabs. In CSS pixels. */
const TABS_HEIGHT = 32;
const DETAILS_PADDING = 28;
/** As percentages of the column. Until they are dragged, the details fit their content within these. */
const DETAILS = { least: 15, most: 42 };

/** Controls, pictures and code side by side. While the code is hidden, the details float as a sheet. */
export function Columns({ controls, stage, code, details }: Parts): ReactNode {
  const layout = useLayout();
  const width = useWindowWidth();
  const widths = paneWidths(layout, width);
  const [left, right] = [widths.controls, widths.code].map((pixels) => (100 * pixels) / width);
  const shares = useMemo(
    () => ({ controls: left, stage: Math.max(0, 100 - left - right), program: right }),
    [left, right],
  );

  function keepDrag(dragged: Shares): void {
    const pixels = (share: number) => Math.round((share * width) / 100);
    const [controlsWidth, codeWidth] = [pixels(dragged.controls), pixels(dragged.program)];
    useLayout.setState({
      controlsHidden: controlsWidth === 0,
      ...(controlsWidth > 0 && { controls: controlsWidth }),
      ...(codeWidth === 0 ? { favours: 'pictures' } : { favours: undefined, code: codeWidth }),
    });
  }

  return (
    <div className="columns">
      <Split orientation="horizontal" shares={shares} onDrag={keepDrag}>
        <Panel id="controls" className="pane" minSize={200} maxSize={480} collapsible inert={left === 0}>
          {controls}
        </Panel>
        <Separator aria-label="Width of the controls" />
        <Panel id="stage" className="pane" minSize={280}>
          {stage}
        </Panel>
        <Separator aria-label="Width of the editor" />
        <Panel id="program" className="pane" minSize={300} collapsible inert={right === 0}>
          <Program code={code} details={right > 0 && details} />
        </Panel>
      </Split>
      {right === 0 && <div className="raised">{details}</div>}
    </div>
  );
}

function Program({ code, details }: Pick<Parts, 'code' | 'details'>): ReactNode {
  const column = useRef<HTMLElement>(null);
  const room = useSize(column)?.height ?? innerHeight;
  const needed = usePanes(({ detailsHeight = 0 }) => detailsHeight + TABS_HEIGHT + DETAILS_PADDING);
  const height =
    useLayout((layout) => layout.details) ?? clamp((100 * needed) / room, DETAILS.least, DETAILS.most);
  const tab = usePanes((state) => state.tab);
  const share = tab ? height : 0;
  const shares = useMemo(() => ({ code: 100 - share, details: share }), [share]);

  function keepDrag(dragged: Shares): void {
    if (Math.round(dragged.details) < DETAILS.least) return closeDetails();
    useLayout.setState({ details: dragged.details });
    showDetails(tab ?? 'texel');
  }

  return (
    <aside ref={column} className="workbench" aria-label="Program">
      <Split orientation="vertical" shares={shares} onDrag={keepDrag}>
        <Panel id="code" className="pane" minSize={120}>
          {code}
        </Panel>
        <Separator aria-label="Height of the details" />
        <Panel
          id="details"
          className="pane"
          minSize={`${DETAILS.least}%`}
          collapsedSize={TABS_HEIGHT}
          collapsible
        >
          {details}
        </Panel>
      </Split>
    </aside>
  );
}
