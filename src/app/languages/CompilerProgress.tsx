import type { ReactNode } from 'react';
import { useCompilerLoad } from './translator';

/** Shown while a language's compiler is downloaded and started. */
export function CompilerProgress(): ReactNode {
  const load = useCompilerLoad((state) => state.load);
  if (!load) return null;
  const isStarting = load.share >= 1;
  const text = `${isStarting ? 'Starting' : 'Downloading'} the compiler ${load.title}`;
  return (
    <div className="notice" role="status">
      {text}
      <progress aria-label={text} value={isStarting ? undefined : load.share} />
    </div>
  );
}
