import { useEffect, useId } from 'react';
import { create } from 'zustand';
import { omit } from '../../core/records';

/** In the order of the help sheet. */
export const groups = ['Go to', 'Work', 'Pictures', 'Compare', 'Code', 'Debug', 'This lab'] as const;

/** Something that the user can do. Its key, its tooltip and its lines in the palette and the help sheet all come from this. */
export interface Command {
  group: (typeof groups)[number];
  title: string;
  /** As `keyOf` spells them: "G", "Shift+G", "?", "Mod+K". The first is the one that is shown. */
  keys?: string[];
  /** Its key works even while text is being typed. */
  anywhere?: boolean;
  disabled?: boolean;
  run: () => void;
  /** For a command that lasts while its key is held. */
  release?: () => void;
}

/** The commands of the parts that are on the page, by part. */
export const useRegistry = create<Record<string, Command[]>>(() => ({}));

/** Offers commands for as long as the component is on the page. */
export function useCommands(commands: Command[]): void {
  const id = useId();
  useEffect(() => useRegistry.setState({ [id]: commands }));
  useEffect(() => () => useRegistry.setState((all) => omit(all, id), true), [id]);
}

/** Several parts may offer the same command, which is then listed once. */
export function listCommands(registry = useRegistry.getState()): Command[] {
  const all = Object.values(registry).flat();
  return [...new Map(all.map((command) => [`${command.group} ${command.title}`, command])).values()];
}
