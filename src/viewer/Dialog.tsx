import { useLayoutEffect, useRef, type ReactNode } from 'react';
import { Icon } from './Icon';
import './dialog.css';

interface Props {
  title: string;
  className?: string;
  onClose: () => void;
  /** An element that has `data-first` takes the focus. */
  children: ReactNode;
}

/** A modal sheet that is open for as long as it is drawn. Escape, its button or a click beside it closes it. */
export function Dialog({ title, className = '', onClose, children }: Props): ReactNode {
  const dialog = useRef<HTMLDialogElement>(null);
  useLayoutEffect(() => {
    const element = dialog.current!;
    element.showModal();
    element.querySelector<HTMLElement>('[data-first]')?.focus();
    // Only a dialog that is closed before it leaves the page gives the focus back.
    return () => element.close();
  }, []);
  return (
    <dialog
      ref={dialog}
      className={`sheet ${className}`}
      aria-label={title}
      onCancel={onClose}
      onClose={onClose}
      onClick={({ target }) => target === dialog.current && onClose()}
    >
      <div>
        <div className="sheet-head">
          <h2>{title}</h2>
          <button className="icon" aria-label="Close" onClick={onClose}>
            <Icon name="close" />
          </button>
        </div>
        {children}
      </div>
    </dialog>
  );
}
