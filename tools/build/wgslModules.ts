import { readFileSync } from 'node:fs';
import type { Plugin } from 'vite';

/** Writes the labs' WGSL at the paths by which programs import it: `package::a::b` is `wgsl/a/b.wgsl`. */
export const wgslModules: Plugin = {
  name: 'wgsl-modules',
  generateBundle() {
    for (const id of this.getModuleIds()) {
      const [, path, lab, name] = /^(.*\/src\/labs\/(\w+)\/(?:\w+\/)*(\w+\.wgsl))\?raw$/.exec(id) ?? [];
      if (path) this.emitFile({ type: 'asset', fileName: `wgsl/${lab}/${name}`, source: readFileSync(path) });
    }
  },
};
