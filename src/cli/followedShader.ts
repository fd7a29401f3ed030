import { randomBytes, timingSafeEqual } from 'node:crypto';
import { emptyDocument, type Document } from '../core/document';
import { encodeLink } from '../core/link';
import { ProgramError } from '../core/problems';
import { Queue } from '../core/queue';
import type { Served } from '../core/served';
import { fileRefsOf } from '../core/share';
import { forkTarget } from '../labs';
import { onFileWanted } from './files';
import { FileWatcher } from './fileWatcher';
import type { DiskLoader } from './loader';
import { addShader, addShaderChoices } from './shaderFlags';
import type { Answer } from './siteServer';
import { describeFailure } from './sourceNames';
import { openSubject, type SubjectFlags } from './subject';
import { warn } from './terminal';

/**
 * A shader on the disk, as `texelscope SHADER` gives it to the page. No request names a path: the page can have only
 * what the command line itself has read for this shader, and only with the token. core/served.ts lists the requests.
 */
export class FollowedShader {
  readonly token = randomBytes(24).toString('base64url');
  private served: Served = { version: 0, fragment: '' };
  private document: Document = emptyDocument(forkTarget);
  /** Has the inputs, once the code has been whole enough to say what they are for. */
  private loader?: DiskLoader;
  private codePaths = new Set<string>();
  private readonly queue = new Queue();

  private constructor(
    private readonly path: string,
    private readonly flags: SubjectFlags,
  ) {}

  /** Refuses wrong flags and missing files. A fault in the code is left for the page to show. */
  static async open(path: string, flags: SubjectFlags): Promise<FollowedShader> {
    const shader = new FollowedShader(path, flags);
    const watcher = new FileWatcher((saved) => void shader.queue.add(() => shader.follow(saved)));
    onFileWanted((wanted) => watcher.add(wanted));
    await shader.queue.add(() => shader.read(true));
    return shader;
  }

  /** `url` is what follows `/follow/`. */
  answer(url: string): Answer | undefined {
    const [, token = '', since, hash] = /^([\w-]+)\/(?:state(?:\?since=(\w*))?|file\/(\w+))$/.exec(url) ?? [];
    if (token.length !== this.token.length || !timingSafeEqual(Buffer.from(token), Buffer.from(this.token)))
      return undefined;
    if (hash !== undefined) {
      const body = fileRefsOf(this.document).some((ref) => ref.hash === hash) && this.loader?.get(hash);
      return body ? { status: 200, body, type: 'application/octet-stream' } : undefined;
    }
    if (since === String(this.served.version)) return { status: 204, body: '' };
    return { status: 200, body: JSON.stringify(this.served), type: 'application/json' };
  }

  private async follow(saved: string[]): Promise<void> {
    try {
      // Inputs may be large, so a save of the code alone does not read them again.
      await this.read(!this.loader || saved.some((path) => !this.codePaths.has(path)));
    } catch (error) {
      const fault = describeFailure(error);
      warn(fault);
      this.publish(this.document, fault);
    }
  }

  private async read(withInputs: boolean): Promise<void> {
    const a = { ...this.document.a };
    const codePaths = new Set<string>();
    const stopListening = onFileWanted((path) => codePaths.add(path));
    await addShader(a, this.path, this.flags)
      .then(() => addShaderChoices(a, this.flags))
      .finally(stopListening);
    this.codePaths = codePaths;
    if (!withInputs) return this.publish({ ...this.document, a });

    try {
      const { document, loader } = await openSubject(this.path, this.flags);
      this.publish(document);
      this.loader = loader;
    } catch (error) {
      // The page shows code that does not compile, with its faults. The inputs are read again at the next save.
      this.publish({ ...this.document, a });
      this.codePaths.clear();
      if (!(error instanceof ProgramError)) throw error;
    }
  }

  private publish(document: Document, fault?: string): void {
    this.served = { version: this.served.version + 1, fragment: encodeLink({ document, files: [] }), fault };
    this.document = document;
  }
}
