import { useEffect, useEffectEvent, type ReactNode } from 'react';
import type { Gpu } from '../../engine/device';
import { reportAsMarkdown, reportOnGpu, type ReportSection } from '../../engine/adapter/report';
import { copyText } from '../clipboard';
import { attempt } from '../notices';
import { useRun } from '../run/state';
import { ToolButton, ToolHead } from './ToolHead';
import { useTask } from './useTask';

/** What this adapter's floats do, with its features and limits. */
export default function GpuTool(): ReactNode {
  const gpu = useRun((state) => state.gpu)!;
  const { result, failure, start } = useTask<ReportSection[]>();
  const measure = useEffectEvent((of: Gpu) =>
    start(() => reportOnGpu(of, navigator.gpu, navigator.userAgent)),
  );
  useEffect(() => measure(gpu), [gpu]);
  const copy = () => copyText('Markdown report', reportAsMarkdown(result!));
  return (
    <>
      <ToolHead title="This GPU" failure={failure}>
        <ToolButton title="Copy report" disabled={!result} run={() => attempt(copy())} />
        <span className="muted">
          {result || failure ? 'WGSL leaves these results to the driver.' : 'Measuring…'}
        </span>
      </ToolHead>
      <div className="gpu-report">
        {result?.map(({ title, rows }) => (
          <table key={title} className="values">
            <caption>{title}</caption>
            <tbody>
              {rows.map(([name, value]) => (
                <tr key={name}>
                  <th scope="row">{name}</th>
                  <td>{value}</td>
                </tr>
              ))}
            </tbody>
          </table>
        ))}
      </div>
    </>
  );
}
