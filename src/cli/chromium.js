// Finds Chromium on this computer. Plain JavaScript, because the set-up script runs it before any build.
import { existsSync, readdirSync, realpathSync } from 'node:fs';
import { homedir } from 'node:os';
import { delimiter, dirname, join } from 'node:path';

/**
 * @param {string[]} names
 * @returns {string | undefined} the first of these programs that is on the PATH
 */
export function onPath(names) {
  const folders = (process.env.PATH ?? '').split(delimiter);
  return names
    .flatMap((name) => folders.map((folder) => join(folder, name)))
    .find((path) => existsSync(path));
}

/** @returns {string | undefined} the browser named by CHROMIUM, or else the first one on the PATH */
export function installedChromium() {
  return process.env.CHROMIUM ?? onPath(['chromium', 'chromium-browser', 'google-chrome']);
}

/**
 * @param {string[]} args
 * @returns {{ executablePath?: string, channel?: string, args: string[] }} how Playwright starts the installed
 * Chromium, or else the full one that it downloaded
 */
export function launchOptions(args) {
  const executablePath = installedChromium();
  return { executablePath, channel: executablePath ? undefined : 'chromium', args };
}

/**
 * Chromium ships a software Vulkan driver, SwiftShader, and a Vulkan loader, which a server may lack.
 * @returns {Record<string, string> | undefined} the environment in which a new process uses both
 */
export function swiftShaderEnvironment() {
  const browser = installedChromium();
  const playwright = process.env.PLAYWRIGHT_BROWSERS_PATH ?? join(homedir(), '.cache', 'ms-playwright');
  const manifest = [
    ...(browser && existsSync(browser) ? [dirname(realpathSync(browser))] : []),
    '/usr/lib/chromium',
    '/usr/lib/chromium-browser',
    '/usr/lib64/chromium-browser',
    ...subfolders(playwright).flatMap(subfolders),
  ]
    .map((folder) => join(folder, 'vk_swiftshader_icd.json'))
    .find((path) => existsSync(path));
  if (!manifest) return undefined;
  const libraries = [process.env.LD_LIBRARY_PATH, dirname(manifest)].filter(Boolean).join(delimiter);
  return { VK_DRIVER_FILES: manifest, LD_LIBRARY_PATH: libraries };
}

/** @param {string} folder */
function subfolders(folder) {
  if (!existsSync(folder)) return [];
  return readdirSync(folder, { withFileTypes: true })
    .filter((entry) => entry.isDirectory())
    .map((entry) => join(folder, entry.name));
}

/** All five are needed for a software device that survives drawing to a canvas. */
export const SOFTWARE_WEBGPU = [
  '--enable-unsafe-webgpu',
  '--enable-features=Vulkan',
  '--use-vulkan=swiftshader',
  '--use-webgpu-adapter=swiftshader',
  '--use-angle=swiftshader',
];
