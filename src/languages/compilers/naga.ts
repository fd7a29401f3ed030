import start, { parseSpirv, validate, writeWgsl } from 'compiler:naga';
import address from 'compiler:naga.wasm';
import { downloadWasm, onDemand, type Progress } from './download';

const naga = onDemand(async (progress) =>
  start({ module_or_path: await downloadWasm('naga', address, progress) }),
);

/** Resolves once naga is loaded. The function throws naga's own words, which name no line. */
export async function loadSpirvToWgsl(progress?: Progress): Promise<(spirv: Uint32Array) => string> {
  await naga.get(progress);
  return (spirv) => {
    const module = parseSpirv(new Uint8Array(spirv.buffer));
    try {
      const info = validate(module);
      const wgsl = writeWgsl(module, info);
      info.free();
      return wgsl;
    } finally {
      module.free();
    }
  };
}
