// What `texelscope SHADER` and its page say to each other. Every path starts with `follow/TOKEN/`.
//
//   state?since=VERSION   a `Served`, as JSON, or status 204 while that is still the version
//   file/HASH             one of the files that `--in` named

export const FOLLOW_PATH = 'follow';

export interface Served {
  /** Counts the saves. */
  version: number;
  /** The shader with its includes and flags, as a link that holds no data. */
  fragment: string;
  /** Why the latest save could not be read. `fragment` is then as much as could be. */
  fault?: string;
}
