import { useEffect, type ReactNode } from 'react';
import { useDocument } from '../store';
import type { Parts } from './Columns';
import { closeDetails, usePanes } from './panes';
import { DetailsButton, FitButton } from './StatusBar';
import { Verdict } from './Verdict';
import './stack.css';

/**
 * The page on a phone: one column that scrolls, and a bar that stays at the foot with the verdict.
 * The details, or the controls, come up over the pictures as a sheet.
 */
export function Stack({ controls, stage, code, details }: Parts): ReactNode {
  const explaining = usePanes(({ tab }) => tab !== undefined);
  const raised = usePanes(({ controlsRaised }) => controlsRaised) && !explaining;
  const selected = useDocument(({ view }) => view.selected);
  // The sheet must not cover the picture that was tapped.
  useEffect(() => {
    if (explaining && selected)
      document.querySelector('.stage figure:focus-within')?.scrollIntoView({ block: 'nearest' });
  }, [explaining, selected]);
  // The controls are raised for their sliders, so the sheet opens past the inputs. The user's own file needs
  // its settings and tools first, such as Find layout.
  useEffect(() => {
    const hasOwnFile = Object.values(useDocument.getState().work.a.inputs).some(
      ({ kind }) => kind === 'file',
    );
    const first = document.querySelector<HTMLElement>('.dock details.group');
    if (raised && first && !hasOwnFile) first.parentElement!.scrollTop = first.offsetTop;
  }, [raised]);
  const toggleControls = () => {
    closeDetails();
    usePanes.setState({ controlsRaised: !raised });
  };
  return (
    <>
      {stage}
      {!raised && controls}
      <aside className="workbench" aria-label="Program">
        {code}
      </aside>
      <footer className="dock">
        <FitButton />
        <div className="raised">
          {details}
          {raised && controls}
        </div>
        <div className="dock-bar">
          <Verdict />
          <button aria-pressed={raised} onClick={toggleControls}>
            Controls
          </button>
          <DetailsButton />
        </div>
      </footer>
    </>
  );
}
