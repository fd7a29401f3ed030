import { create } from 'zustand';

export type ToolName = 'Reference' | 'Benchmark' | 'Sweep' | 'This GPU';

/** The tool that is open in the drawer under the pictures. */
export const useOpenTool = create<{ open?: ToolName }>(() => ({}));

export function showTool(open: ToolName | undefined): void {
  useOpenTool.setState({ open });
}
