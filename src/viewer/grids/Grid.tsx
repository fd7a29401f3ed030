import type { ReactNode } from 'react';
import type { GridPanel } from '../../core/panels';
import { Frame } from '../Frame';
import type { ViewProps } from '../labView';
import { BitView } from './BitView';
import { ByteGrid } from './ByteGrid';
import './grids.css';
import { Table } from './Table';

/** A field as text: bytes, a table or bits, by its meaning. */
export default function Grid(props: ViewProps & { panel: GridPanel }): ReactNode {
  const { shown, view, panel } = props;
  const { meaning } = panel;
  const { job } = shown;
  const names = [panel, ...(meaning.kind === 'bytes' ? [] : (meaning.beside ?? []))].map(
    ({ field }) => field,
  );
  const missing = names.find((name) => !shown.field(name));
  if (missing) {
    return (
      <Frame {...props}>
        <p className="empty">{missing} holds nothing to show.</p>
      </Frame>
    );
  }
  const selected =
    view.selected?.space === panel.space
      ? view.selected
      : view.selected && job.lab.locate?.(job, view.selected, panel.space);
  switch (meaning.kind) {
    case 'bytes':
      return <ByteGrid {...props} meaning={meaning} selected={selected} />;
    case 'table':
      return <Table {...props} meaning={meaning} selected={selected} />;
    case 'bits':
      return <BitView {...props} meaning={meaning} selected={selected} />;
  }
}
