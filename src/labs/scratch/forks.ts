import { directiveLines } from '../../core/directiveLines';
import type { Code } from '../../core/document';
import type { Preset } from '../../core/lab';
import { omit } from '../../core/records';
import { pathOf, presets } from './presets';

// A fork is another lab's program under a `lab` line, in a file that is named after it.

export function forkedLab(text: string): string | undefined {
  return directiveLines('', text)
    .find(({ keyword }) => keyword === 'lab')
    ?.words.slice('lab '.length);
}

/** The code that runs another lab's program here. */
export function forkCode(lab: string, main: string, files: Record<string, string>): Code {
  const [folder, name] = main.replace('.wgsl', '').split('/');
  const template = `${folder}_${name}`.toLowerCase();
  const text = files[main].replaceAll('super::', `package::${folder}::`);
  return {
    params: { template },
    edits: { ...omit(files, main), [pathOf(template)]: `//! lab ${lab} // from ${main}\n\n${text}` },
  };
}

/** The templates, and then a way back to each fork among `edits`. */
export function presetsWith(edits: Code['edits']): Preset[] {
  const forks = Object.keys(edits)
    .flatMap((path) => /^scratch\/(\w+)\.wgsl$/.exec(path)?.[1].toLowerCase() ?? [])
    .filter((id) => pathOf(id) in edits && !presets.some((preset) => preset.id === id));
  const caption = 'The lab that it came from supplies the inputs, the panels and the verdict.';
  return [
    ...presets,
    ...[...new Set(forks)].map((id) => ({
      id,
      title: `Your fork: ${id}`,
      caption,
      params: { template: id },
    })),
  ];
}
