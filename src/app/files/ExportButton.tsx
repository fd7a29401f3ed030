import { lazy, Suspense, useState, type ReactNode } from 'react';

const ExportDialog = lazy(() => import('./ExportDialog'));

export function ExportButton(): ReactNode {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button aria-haspopup="dialog" onClick={() => setOpen(true)}>
        Export
      </button>
      <Suspense>{open && <ExportDialog onClose={() => setOpen(false)} />}</Suspense>
    </>
  );
}
