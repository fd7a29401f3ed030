import { create } from 'zustand';
import type { Place } from '../../core/problems';
import { actions } from '../actions';
import { OWN_SPACE } from '../debug/state';
import { useDocument } from '../store';
import { isNarrow, showCode, useLayout } from './layout';

export type DetailsTab = 'texel' | 'problems' | 'verdict' | 'timing';

interface Panes {
  /** Left out while the details are closed. */
  tab?: DetailsTab;
  /** The tallest that their content has been since they opened, in CSS pixels. It only grows, so the editor holds still. */
  detailsHeight?: number;
  reveal?: Place;
  dialog?: 'gallery' | 'palette' | 'list of keys' | 'embed code';
  /** On a phone, the controls lie over the pictures as a sheet. */
  controlsRaised: boolean;
}

/** What the page has open. This is not part of the document. */
export const usePanes = create<Panes>(() => ({ controlsRaised: false }));

export function showDetails(tab: DetailsTab): void {
  usePanes.setState({ tab });
}

export function closeDetails(): void {
  usePanes.setState({ tab: undefined, detailsHeight: undefined });
}

export function growDetails(height: number): void {
  usePanes.setState(({ detailsHeight = 0 }) => ({ detailsHeight: Math.max(detailsHeight, height) }));
}

export function revealInEditor(place: Place): void {
  showCode();
  actions.setView({ file: place.file });
  usePanes.setState({ reveal: { ...place } });
}

// The details open for a new selection, and close when it is cleared.
useDocument.subscribe(({ view, work }, before) => {
  if (view.selected === before.view.selected) return;
  const { tab } = usePanes.getState();
  // A sheet covers pictures, so it does not come up for a selection that a preset or a link made.
  const isSheet = isNarrow() || useLayout.getState().favours === 'pictures';
  if (!view.selected || (isSheet && work !== before.work)) {
    if (tab === 'texel') closeDetails();
    return;
  }
  // A jump from a report moves the view too, and leaves that report open.
  const jumped = tab !== undefined && view.camera !== before.view.camera;
  if (!jumped && view.selected.space !== OWN_SPACE) showDetails('texel');
});
