import { useState, type ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';
import { Guard } from '../../viewer/Guard';
import { Icon } from '../../viewer/Icon';
import { lazyPart } from '../../viewer/lazyPart';
import { notify } from '../notices';

const ExportDialog = lazyPart(() => import('./ExportDialog'));

export function ExportButton(): ReactNode {
  const [open, setOpen] = useState(false);
  const giveUp = (message: string) => {
    notify(message, 'error');
    setOpen(false);
  };
  return (
    <>
      <CommandButton
        group="Work"
        title="Export"
        keys={['X']}
        hint="Save the document, a panel or a field"
        aria-haspopup="dialog"
        run={() => setOpen(true)}
      >
        <Icon name="save" /> <span className="label">Export</span>
      </CommandButton>
      {open && (
        <Guard subject="The export" loading={null} onFailure={giveUp}>
          <ExportDialog onClose={() => setOpen(false)} />
        </Guard>
      )}
    </>
  );
}
