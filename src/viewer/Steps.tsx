import type { ReactNode } from 'react';
import type { Cell, Step } from '../core/panels';

function cell(content: Cell, column: number): ReactNode {
  const { text, tone } = typeof content === 'string' ? { text: content, tone: undefined } : content;
  return (
    <td key={column} className={tone}>
      {text}
    </td>
  );
}

/** An explanation, a step at a time. */
export function Steps({ steps }: { steps: Step[] }): ReactNode {
  return steps.map(({ title, text, table }, index) => (
    <section key={index} className="step">
      {title && <h3>{title}</h3>}
      {text && <p>{text}</p>}
      {table && (
        <table className="values">
          {table.head && (
            <thead>
              <tr>
                {table.head.map((heading, column) =>
                  heading ? <th key={column}>{heading}</th> : <td key={column} />,
                )}
              </tr>
            </thead>
          )}
          <tbody>
            {table.rows.map((cells, row) => (
              <tr key={row}>{cells.map(cell)}</tr>
            ))}
          </tbody>
        </table>
      )}
    </section>
  ));
}
