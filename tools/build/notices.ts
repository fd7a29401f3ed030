import { readFileSync } from 'node:fs';
import license, { type Dependency } from 'rollup-plugin-license';
import type { Plugin } from 'vite';
import { BUILDS } from '../../src/languages/compilers/builds.js';

/** Notices of what a package itself bundles, which its own licence leaves out. */
const INNER: Record<string, string | undefined> = {
  '@jsquash/jpeg': 'codec/LICENSE.codec.md',
  'monaco-editor': 'ThirdPartyNotices.txt',
};

/** Licences that allow bundling with a notice. Any other fails the build, to be looked at first. */
const ALLOWED = '(MIT OR ISC OR Apache-2.0 OR BSD-2-Clause OR BSD-3-Clause OR CC0-1.0 OR Zlib OR OFL-1.1)';

const read = (path: string) => readFileSync(path, 'utf8');

function noticeOf({ name, version, license, homepage, licenseText, noticeText }: Dependency): string {
  const inner = INNER[name!];
  return [
    `${name} ${version} (${license})`,
    licenseText ?? `The package has no licence file; see ${homepage ?? 'its page on npm'}.`,
    noticeText,
    inner && read(`node_modules/${name}/${inner}`),
  ]
    .filter(Boolean)
    .join('\n\n');
}

/**
 * Writes NOTICES.txt for one build. Workers are bundled apart, which hides their packages from Vite's own list,
 * so each of them needs a `collect` too.
 */
export function notices(): { collect: () => Plugin; write: Plugin } {
  const found = new Map<string, Dependency>();
  const output = (bundled: Dependency[]) =>
    bundled.forEach((each) => found.set(`${each.name} ${each.version}`, each));
  const allow = { test: ALLOWED, failOnUnlicensed: true, failOnViolation: true };
  return {
    collect: () => ({
      ...(license({ thirdParty: { output, allow, multipleVersions: true } }) as Plugin),
      apply: 'build',
    }),
    write: {
      name: 'notices',
      enforce: 'post',
      generateBundle() {
        const bundled = [...found.keys()].sort().map((key) => noticeOf(found.get(key)!));
        const compilers = Object.values(BUILDS).map(({ title, licence }) => `${title}\n\n${read(licence)}`);
        const parts = [read('LICENSE'), read('NOTICE'), ...bundled, ...compilers].map((part) => part.trim());
        this.emitFile({
          type: 'asset',
          fileName: 'NOTICES.txt',
          source: parts.join(`\n\n${'='.repeat(80)}\n\n`),
        });
      },
    },
  };
}
