import { allSteps, type Step } from './directives';
import type { EntryPoint } from './reflect';

/**
 * The field that a name in a program stands for: a scratch buffer's name, `in_NAME` or `out_NAME`. The prefix may be
 * left out. A name that is declared exactly wins over one with a `__suffix`, which gives a field a second type.
 */
export function fieldNameFor(
  name: string,
  access: 'read' | 'write',
  exists: (field: string) => boolean,
): string | undefined {
  const [stem] = name.split('__');
  const exact = access === 'read' ? [name, `in_${name}`, `out_${name}`] : [name, `out_${name}`, `in_${name}`];
  return [...exact, stem, `out_${stem}`, `in_${stem}`].find(exists);
}

/** Whether a 3D texture is bound to the input, output or buffer that is declared as `name`. */
export function holdsVolume(name: string, steps: Step[], entries: EntryPoint[]): boolean {
  const means = (word: string) => word.split('__')[0].replace(/^(in|out)_/, '') === name;
  const binds = allSteps(steps).filter((step) => step.kind === 'bind');
  return entries
    .flatMap(({ bindings }) => bindings)
    .filter((binding) => 'view' in binding && binding.view === '3d')
    .some(
      (volume) =>
        means(volume.name) || binds.some(({ variable, field }) => variable === volume.name && means(field)),
    );
}
