/** The size of a preset's picture, in pixels. */
export const COVER = { width: 480, height: 270 };

/** Within the site. `npm run gallery` makes these files. */
export function coverPath(lab: string, preset: string): string {
  return `gallery/${lab}-${preset}.webp`;
}
