import type { ComponentProps, ReactNode } from 'react';
import { Icon, type IconName } from '../Icon';
import { keyLabel } from './keyNames';
import { useCommands, type Command } from './registry';

interface Props extends Command, Omit<ComponentProps<'button'>, 'title' | 'onClick'> {
  /** The tooltip, where the title does not say enough. */
  hint?: string;
  /** Stands in place of the text. */
  icon?: IconName;
}

export function tooltip(text: string, keys: Command['keys']): string {
  return keys ? `${text} (${keyLabel(keys[0])})` : text;
}

/** A command and its button. Without children or an icon, the button shows the title. */
export function CommandButton(props: Props): ReactNode {
  const { group, title, keys, anywhere, run, release, hint = title, icon, children, ...button } = props;
  useCommands([{ group, title, keys, anywhere, run, release, disabled: button.disabled }]);
  return (
    <button
      className={icon && 'icon'}
      aria-label={icon && title}
      title={tooltip(hint, keys)}
      onClick={() => run()}
      {...button}
    >
      {icon ? <Icon name={icon} /> : (children ?? title)}
    </button>
  );
}
