/** A document, as the two links that one entry of the browser's history holds. */
export interface Entry {
  /** All of the user's work. It is the entry's state, which never leaves the browser. */
  whole(): string;
  /** Only what the run uses, since people copy the address and send it. */
  address(): Promise<string>;
}

/** Browsers limit how often the address may change. */
const WRITE_INTERVAL_MS = 350;

/** Writes documents to the browser's history, no more often than it allows, and loses none that is still waiting. */
export class AddressBar {
  /** The document is too large for a link, so the entry holds an earlier one. */
  behind = false;
  /** The latest document, until the present entry holds it. */
  private waiting?: Entry;
  /** The state that this page gave the present entry. There is none while that holds a link which has not opened. */
  private written?: string;
  private timer?: ReturnType<typeof setTimeout>;
  /** For an entry that was left while a document was waiting, the link that it should have held. */
  private readonly overtaken = new Map<string, string>();

  constructor(
    private readonly history: Pick<History, 'pushState' | 'replaceState'>,
    private readonly onFailure: (error: unknown) => void,
  ) {}

  /** Records a change. A `milestone` gets an entry of its own, and so does any change after a link that did not open. */
  follow(entry: Entry, milestone: boolean): void {
    if (milestone || this.written === undefined) {
      if (this.waiting) this.record('replaceState', this.waiting);
      this.record('pushState', entry);
      this.write(entry);
    } else if (this.timer === undefined || this.behind) {
      this.write(entry);
    } else {
      this.waiting = entry;
    }
  }

  /** Puts a document in the present entry, whatever that held. */
  write(entry: Entry): void {
    this.waiting = entry;
    this.written ??= '';
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (this.waiting && !this.behind) this.write(this.waiting);
    }, WRITE_INTERVAL_MS);
    entry.address().then(
      (address) => this.waiting === entry && this.record('replaceState', entry, address),
      (error: unknown) => this.waiting === entry && this.fail(error),
    );
  }

  /** The browser has gone to another entry, with this state and address. Gives the link to open. */
  arrive(state: unknown, address: string): string {
    if (this.waiting && this.written && !this.behind) this.overtaken.set(this.written, this.waiting.whole());
    clearTimeout(this.timer);
    this.timer = this.waiting = this.written = undefined;
    if (typeof state !== 'string') return address;
    const link = this.overtaken.get(state) ?? state;
    this.overtaken.delete(state);
    return link;
  }

  /** Whether the present entry is one of this page's documents, and not a link that did not open. */
  get holdsWork(): boolean {
    return this.written !== undefined;
  }

  /** Has the entry's state hold the latest document at once, as a reload needs. */
  flush(): void {
    if (this.waiting) this.record('replaceState', this.waiting);
  }

  /** Without an `address`, the present one stays. */
  private record(method: 'pushState' | 'replaceState', entry: Entry, address?: string): void {
    try {
      const whole = entry.whole();
      this.history[method](whole, '', address);
      this.written = whole;
      if (address === undefined) return;
      this.waiting = undefined;
      this.behind = false;
    } catch (error) {
      this.fail(error);
    }
  }

  private fail(error: unknown): void {
    if (!this.behind) this.onFailure(error);
    this.behind = true;
  }
}
