import type { ByteSpan } from '../../base/documents.js';

const encoder = new TextEncoder();

/** Gathers output from strings and from stretches of UTF-8. Strings alone stay a string. */
export class OutputBuffer {
  #bytes = new Uint8Array();
  #length = 0;
  /** What has been added since the last bytes. */
  #text = '';

  addText(text: string): void {
    this.#text += text;
  }

  addBytes({ bytes, start, end }: ByteSpan): void {
    this.#encodeText(end - start);
    this.#bytes.set(bytes.subarray(start, end), this.#length);
    this.#length += end - start;
  }

  /** Returns all that was added, and starts again. */
  take(): string | Uint8Array {
    if (this.#length > 0) this.#encodeText(0);
    const taken = this.#length > 0 ? this.#bytes.slice(0, this.#length) : this.#text;
    this.#length = 0;
    this.#text = '';
    return taken;
  }

  /** Also makes room for `more` bytes. */
  #encodeText(more: number): void {
    const needed = this.#length + 3 * this.#text.length + more;
    if (needed > this.#bytes.length) {
      const larger = new Uint8Array(2 * needed);
      larger.set(this.#bytes.subarray(0, this.#length));
      this.#bytes = larger;
    }
    this.#length += encoder.encodeInto(this.#text, this.#bytes.subarray(this.#length)).written;
    this.#text = '';
  }
}
