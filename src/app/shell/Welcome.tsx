import { useEffect, type ReactNode } from 'react';
import { Icon } from '../../viewer/Icon';
import { OpenButton } from '../files/OpenButton';
import { useDocument } from '../store';
import { useLayout } from './layout';
import { usePanes } from './panes';
import './welcome.css';

/** Someone who follows a link came for what it shows. */
const cameWithoutLink = location.hash === '';

function closeWelcome(): void {
  useLayout.setState({ welcomed: true });
}

/** Moving a slider leaves the line where it is, so that the page holds still under the pointer. */
function closeOnMovingOn(): () => void {
  return useDocument.subscribe(({ work }, before) => {
    const hasOwnFile = Object.values(work.a.inputs).some(({ kind }) => kind === 'file');
    if (work.lab !== before.work.lab || hasOwnFile) closeWelcome();
  });
}

/** Says what this is, and offers three ways on, until the visitor opens a file or another lab. */
export function Welcome(): ReactNode {
  const welcomed = useLayout((layout) => layout.welcomed);
  const shown = !welcomed && cameWithoutLink;
  useEffect(() => (shown ? closeOnMovingOn() : undefined), [shown]);
  if (!shown) return null;
  return (
    <section className="welcome" aria-label="Welcome">
      <p>
        <b>See exactly what a GPU kernel does to every texel.</b>{' '}
        <span className="muted">It all runs here, and your files stay on your machine.</span>
      </p>
      <div className="ways">
        <OpenButton label="Open a shader">Open a shader</OpenButton>
        <OpenButton label="Open a capture or dump">Open a capture or dump</OpenButton>
        <button onClick={() => usePanes.setState({ dialog: 'gallery' })}>See the examples</button>
      </div>
      <button className="icon" aria-label="Close the welcome" onClick={closeWelcome}>
        <Icon name="close" />
      </button>
    </section>
  );
}
