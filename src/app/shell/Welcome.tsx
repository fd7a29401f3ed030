import type { ReactNode } from 'react';
import { Icon } from '../../viewer/Icon';
import { OpenButton } from '../files/OpenButton';
import { useLayout } from './layout';
import { usePanes } from './panes';
import './welcome.css';

/** Someone who follows a link came for what it shows. */
const cameWithoutLink = location.hash === '';

/** Says what this is, and offers three ways on, until it is closed. */
export function Welcome(): ReactNode {
  const welcomed = useLayout((layout) => layout.welcomed);
  if (welcomed || !cameWithoutLink) return null;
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
      <button
        className="icon"
        aria-label="Close the welcome"
        onClick={() => useLayout.setState({ welcomed: true })}
      >
        <Icon name="close" />
      </button>
    </section>
  );
}
