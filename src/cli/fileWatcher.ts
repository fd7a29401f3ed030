import { statSync } from 'node:fs';

const POLL_MS = 100;

function stampOf(path: string): string {
  try {
    const { ino, size, mtimeNs, ctimeNs } = statSync(path, { bigint: true });
    return [ino, size, mtimeNs, ctimeNs].join();
  } catch {
    return 'missing';
  }
}

/**
 * Reports saves, but does not keep the process alive. It polls by name, so it also sees a file that an editor replaces by another, one that does not exist
 * yet, and one on a network drive. It waits until the files are still, so a save that takes several writes is one.
 */
export class FileWatcher {
  private readonly stamps = new Map<string, string>();
  private changed = new Set<string>();

  constructor(private readonly onSave: (paths: string[]) => void) {
    setInterval(() => this.poll(), POLL_MS).unref();
  }

  get size(): number {
    return this.stamps.size;
  }

  /** Call it before the file is read, so that no save can fall in between. */
  add(path: string): void {
    if (!this.stamps.has(path)) this.stamps.set(path, stampOf(path));
  }

  keepOnly(paths: Set<string>): void {
    for (const path of this.stamps.keys()) if (!paths.has(path)) this.stamps.delete(path);
  }

  private poll(): void {
    let still = true;
    for (const [path, before] of this.stamps) {
      const now = stampOf(path);
      if (now === before) continue;
      this.stamps.set(path, now);
      this.changed.add(path);
      still = false;
    }
    if (!still || this.changed.size === 0) return;
    const saved = [...this.changed];
    this.changed = new Set();
    this.onSave(saved);
  }
}
