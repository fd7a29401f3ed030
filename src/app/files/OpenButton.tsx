import { useRef, type ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { startOpening } from './startOpening';

interface Props {
  /** The input that the file is for; left out, whichever it suits. */
  input?: string;
  /** The picker takes several files, as a .gltf with its buffers needs. Without `input` it always does. */
  several?: boolean;
  className?: string;
  label?: string;
  children: ReactNode;
}

export function OpenButton({ input, several, className, label, children }: Props): ReactNode {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <CommandButton
        group="Work"
        title={label ?? 'Open file'}
        keys={label ? undefined : ['O']}
        className={className}
        aria-label={label}
        run={() => picker.current!.click()}
      >
        {children}
      </CommandButton>
      <input
        ref={picker}
        type="file"
        hidden
        multiple={several ?? input === undefined}
        onChange={({ target }) => {
          if (target.files?.length) startOpening([...target.files], input);
          target.value = '';
        }}
      />
    </>
  );
}
