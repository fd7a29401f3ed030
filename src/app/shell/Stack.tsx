import type { ReactNode } from 'react';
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
