import { create } from 'zustand';
import type { Place } from '../../core/problems';
import { actions } from '../actions';
import { useDocument } from '../store';

export type DetailsTab = 'texel' | 'problems' | 'verdict' | 'timing';

/** What the workbench shows. This is not part of the document. */
export const usePanes = create<{ tab: DetailsTab; reveal?: Place }>(() => ({ tab: 'texel' }));

export function showDetails(tab: DetailsTab): void {
  usePanes.setState({ tab });
}

export function revealInEditor(place: Place): void {
  actions.setView({ file: place.file });
  usePanes.setState({ reveal: { ...place } });
}

useDocument.subscribe(({ view }, before) => {
  if (view.selected && view.selected !== before.view.selected && view.camera === before.view.camera)
    showDetails('texel');
});
