/** What the probe has seen a page do. Times are milliseconds on the page's clock. */
export interface Probe {
  /** When the browser gave the page its device. */
  opened?: number;
  /** When the first picture's commands were submitted. */
  firstPicture?: number;
  /** When the GPU finished the first picture, and the last. */
  firstPainted?: number;
  painted: number;
  /** When the verdict last stopped saying "checking". */
  ruled: number;
  /** When the last key went down, and when the last run and the last picture were submitted. */
  lastKey: number;
  lastRun: number;
  lastPaint: number;
  /** When the run that the last picture shows was submitted. */
  paintedRun: number;
  /** Runs submitted; those that the GPU has yet to finish; and the most of those at once. */
  runs: number;
  waitingRuns: number;
  mostWaitingRuns: number;
  waitingPaints: number;
  /** How long the page has waited for shaders and pipelines to compile, and had when it submitted the last picture. */
  compiling: number;
  compilingByPaint: number;
  /** Of the buffers and textures that were made and not destroyed. Textures are counted, but not sized. */
  gpuObjects: number;
  gpuBytes: number;
  /** Shader modules and pipelines, which only the garbage collector frees. */
  programs: WeakRef<object>[];
}

declare global {
  var probe: Probe;
}

/** Counts a page's calls to the real WebGPU. It is sent to the page as text, so it uses nothing outside itself. */
export function installProbe(): void {
  const seen: Probe = (globalThis.probe = {
    painted: 0,
    ruled: 0,
    lastKey: 0,
    lastRun: 0,
    lastPaint: 0,
    paintedRun: 0,
    runs: 0,
    waitingRuns: 0,
    mostWaitingRuns: 0,
    waitingPaints: 0,
    compiling: 0,
    compilingByPaint: 0,
    gpuObjects: 0,
    gpuBytes: 0,
    programs: [],
  });

  function after<Owner, Name extends keyof Owner>(
    { prototype }: { prototype: Owner },
    name: Name,
    note: (
      result: Owner[Name] extends (...args: never[]) => infer Result ? Result : never,
      owner: Owner,
    ) => unknown,
  ): void {
    const original = prototype[name] as (...args: unknown[]) => never;
    prototype[name] = function (this: Owner, ...args: unknown[]) {
      const result = original.apply(this, args);
      note(result, this);
      return result;
    } as Owner[Name];
  }

  after(GPUAdapter, 'requestDevice', (device) => device.then(() => (seen.opened ??= performance.now())));

  const sizes = new WeakMap<object, number>();
  const allocated = (object: object, bytes: number) => {
    sizes.set(object, bytes);
    seen.gpuObjects++;
    seen.gpuBytes += bytes;
  };
  const freed = (_: unknown, object: object) => {
    seen.gpuBytes -= sizes.get(object) ?? 0;
    if (sizes.delete(object)) seen.gpuObjects--;
  };
  after(GPUDevice, 'createBuffer', (buffer) => allocated(buffer, buffer.size));
  after(GPUDevice, 'createTexture', (texture) => allocated(texture, 0));
  after(GPUBuffer, 'destroy', freed);
  after(GPUTexture, 'destroy', freed);

  let [compiles, since] = [0, 0];
  const compiling = async (work: Promise<unknown>) => {
    if (compiles++ === 0) since = performance.now();
    await Promise.allSettled([work]);
    if (--compiles === 0) seen.compiling += performance.now() - since;
  };
  const compiled = (program: object) => seen.programs.push(new WeakRef(program));
  after(GPUShaderModule, 'getCompilationInfo', compiling);
  after(GPUDevice, 'createComputePipelineAsync', (pipeline) => compiling(pipeline.then(compiled)));
  for (const name of ['createShaderModule', 'createComputePipeline', 'createRenderPipeline'] as const)
    after(GPUDevice, name, compiled);

  // Commands are submitted as soon as they are encoded.
  let encoded: 'run' | 'picture' | undefined;
  after(GPUCommandEncoder, 'beginRenderPass', () => (encoded = 'picture'));
  after(GPUCommandEncoder, 'finish', (_, { label }) => label === 'run' && (encoded = 'run'));
  after(GPUQueue, 'submit', (_, queue) => {
    if (encoded === 'run') {
      seen.runs++;
      seen.lastRun = performance.now();
      seen.mostWaitingRuns = Math.max(seen.mostWaitingRuns, ++seen.waitingRuns);
      void queue.onSubmittedWorkDone().finally(() => seen.waitingRuns--);
    } else if (encoded === 'picture') {
      seen.lastPaint = performance.now();
      seen.paintedRun = seen.lastRun;
      seen.compilingByPaint = seen.compiling;
      seen.firstPicture ??= seen.lastPaint;
      seen.waitingPaints++;
      void queue.onSubmittedWorkDone().finally(() => {
        seen.waitingPaints--;
        seen.painted = performance.now();
        seen.firstPainted ??= seen.painted;
      });
    }
    encoded = undefined;
  });

  addEventListener('keydown', ({ timeStamp }) => (seen.lastKey = timeStamp), { capture: true });
  let checking = true;
  new MutationObserver(() => {
    const text = document.querySelector('[aria-label=Verdict]')?.textContent ?? 'checking';
    if (checking && !text.includes('checking')) seen.ruled = performance.now();
    checking = text.includes('checking');
  }).observe(document, { subtree: true, childList: true, characterData: true });
}
