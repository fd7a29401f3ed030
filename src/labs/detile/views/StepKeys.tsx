import type { ReactNode } from 'react';
import { CommandButton } from '../../../viewer/commands/CommandButton';
import { useCommands } from '../../../viewer/commands/registry';
import { offsetStep, widthFactor, widthStep, type Step } from '../stepping';

const step = (title: string, key: string, take: Step) => ({ title, key, take });

const ON_BUTTONS = {
  Width: [step('Narrower', '{', widthStep(-1)), step('Wider', '}', widthStep(1))],
  Offset: [
    step('Block back', ';', offsetStep(-1, 'block')),
    step('Block forward', "'", offsetStep(1, 'block')),
  ],
};
const ON_KEYS_ONLY = [
  step('Halve the width', '<', widthFactor(0.5)),
  step('Double the width', '>', widthFactor(2)),
  step('Row of blocks back', ':', offsetStep(-1, 'row')),
  step('Row of blocks forward', '"', offsetStep(1, 'row')),
  step('Byte back', '(', offsetStep(-1, 'byte')),
  step('Byte forward', ')', offsetStep(1, 'byte')),
];

/** Steps the width and the byte offset, for a texture inside a larger file. */
export default function StepKeys({ onStep }: { onStep: (step: Step) => void }): ReactNode {
  const command = ({ title, key, take }: ReturnType<typeof step>) =>
    ({ group: 'This lab', title, keys: [key] as string[], run: () => onStep(take) }) as const;
  useCommands(ON_KEYS_ONLY.map(command));
  return (
    <details>
      <summary>Step through a larger file</summary>
      {Object.entries(ON_BUTTONS).map(([name, steps]) => (
        <div key={name} role="group" aria-label={`Step the ${name.toLowerCase()}`}>
          {steps.map((each) => (
            <CommandButton key={each.title} {...command(each)} />
          ))}
        </div>
      ))}
      <p className="help">
        Hold <kbd>{'{'}</kbd> <kbd>{'}'}</kbd> or <kbd>;</kbd> <kbd>'</kbd> to keep stepping.
      </p>
    </details>
  );
}
