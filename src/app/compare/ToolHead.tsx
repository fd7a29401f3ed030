import type { ReactNode } from 'react';
import './tools.css';

interface Props {
  title: string;
  failure?: string;
  children: ReactNode;
}

/** A tool's name and controls, and under them why it failed. */
export function ToolHead({ title, failure, children }: Props): ReactNode {
  return (
    <>
      <div className="tool-head">
        <h2>{title}</h2>
        {children}
      </div>
      {failure && (
        <p className="failure" role="alert">
          {failure}
        </p>
      )}
    </>
  );
}
