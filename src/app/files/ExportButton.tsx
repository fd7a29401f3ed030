import { lazy, Suspense, useState, type ReactNode } from 'react';
import { CommandButton } from '../../viewer/commands/CommandButton';

const ExportDialog = lazy(() => import('./ExportDialog'));

export function ExportButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <CommandButton
        group="Work"
        title="Export"
        keys={['X']}
        hint="Save the document, a panel or a field"
        aria-haspopup="dialog"
        run={() => setOpen(true)}
      />
      <Suspense>{open && <ExportDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
