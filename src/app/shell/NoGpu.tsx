import type { ReactNode } from 'react';
import './noGpu.css';

/** Stands where the pictures would be. The cause is in the banner above it. */
export function NoGpu(): ReactNode {
  return (
    <section className="no-gpu">
      <h2>Texelscope needs WebGPU to run this</h2>
      <p>
        You can still read and change the parameters and the code, and copy the link. To see the pictures:
      </p>
      <ul>
        <li>Open this same address in a current Chrome, Edge, Safari or Firefox. The link loses nothing.</li>
        <li>Check that hardware acceleration is on in the browser’s settings.</li>
        <li>
          In Chrome on Linux, turn on <code>chrome://flags/#enable-unsafe-webgpu</code> and{' '}
          <code>#enable-vulkan</code>. In Firefox, set <code>dom.webgpu.enabled</code> in{' '}
          <code>about:config</code>.
        </li>
        <li>
          Or run the link without a browser: <code>texelscope run 'LINK'</code> writes its outputs as .npy
          files.
        </li>
      </ul>
    </section>
  );
}
