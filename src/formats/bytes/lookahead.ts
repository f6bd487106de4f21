import { joinBytes } from './join-bytes.js';

const QUIET = Symbol('quiet');

/** A stream of bytes whose start can be looked at before it is read, so that a pipe is read only once. */
export class Lookahead implements AsyncIterable<Uint8Array> {
  readonly #source: AsyncIterator<Uint8Array>;
  readonly #chunks: Uint8Array[] = [];
  #length = 0;
  #next: Promise<IteratorResult<Uint8Array>> | undefined;
  #hasEnded = false;

  constructor(source: AsyncIterable<Uint8Array>) {
    this.#source = source[Symbol.asyncIterator]();
  }

  /** Whether `head` is all that there will be. */
  isAll(head: Uint8Array): boolean {
    return this.#hasEnded && head.length === this.#length;
  }

  /** The first `length` bytes. There are fewer if the stream ends, or if it says nothing for `patienceMs`. */
  async peek(length: number, patienceMs?: number): Promise<Uint8Array> {
    while (this.#length < length && (await this.grow(patienceMs)));
    const bytes = this.#chunks[0]?.length >= length ? this.#chunks[0] : joinBytes(this.#chunks);
    return bytes.subarray(0, length);
  }

  /** Waits for one more chunk, and says whether it came. */
  async grow(patienceMs?: number): Promise<boolean> {
    if (this.#hasEnded) return false;
    this.#next ??= this.#source.next();
    let timer: ReturnType<typeof setTimeout> | undefined;
    const silence = new Promise<typeof QUIET>((resolve) => {
      if (patienceMs !== undefined) timer = setTimeout(resolve, patienceMs, QUIET);
    });
    const result = await Promise.race([this.#next, silence]).finally(() => clearTimeout(timer));
    if (result === QUIET) return false;
    this.#next = undefined;
    if (result.done) this.#hasEnded = true;
    else {
      this.#chunks.push(result.value);
      this.#length += result.value.length;
    }
    return !result.done;
  }

  async *[Symbol.asyncIterator](): AsyncIterator<Uint8Array> {
    yield* this.#chunks.splice(0);
    while (await this.grow()) yield* this.#chunks.splice(0);
  }
}
