import type { ReactNode } from 'react';
import './noGpu.css';

export function whyNoGpu(): string {
  if (!isSecureContext)
    return 'Browsers offer WebGPU only to pages served over HTTPS or from localhost, and this one is neither.';
  if (!navigator.gpu) return 'This browser does not have WebGPU, or has it switched off.';
  return 'This browser has WebGPU, but gave this page no GPU adapter.';
}

export function NoGpu(): ReactNode {
  return (
    <main className="no-gpu">
      <img src="icon.svg" alt="" width={40} />
      <h1>Texelscope needs WebGPU</h1>
      <p role="alert">{whyNoGpu()}</p>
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
    </main>
  );
}
