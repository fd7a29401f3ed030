import type { ComponentProps, ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';
import './tools.css';

interface Props {
  title: string;
  failure?: string;
  children: ReactNode;
}

/** The main button of the open tool. */
export function ToolButton(props: Omit<ComponentProps<typeof CommandButton>, 'group'>): ReactNode {
  return <CommandButton group="Compare" keys={['Shift+T']} {...props} />;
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
