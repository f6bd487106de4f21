interface ArrayType<T> {
  readonly BYTES_PER_ELEMENT: number;
  new (buffer: ArrayBuffer, offset: number, length: number): T;
}

/**
 * Memory for the arrays of one split, which the next split takes over. A thread makes too little other garbage for the
 * collector to free them in time.
 */
export class Scratch {
  readonly #buffers: ArrayBuffer[] = [];
  #taken = 0;

  /** An array of zeros. */
  take<T>(type: ArrayType<T>, length: number): T {
    const [at, bytes] = [this.#taken++, type.BYTES_PER_ELEMENT * length];
    if (this.#buffers[at]?.byteLength >= bytes) new Uint8Array(this.#buffers[at], 0, bytes).fill(0);
    // The spare room lets a slightly larger split fit too.
    else this.#buffers[at] = new ArrayBuffer(Math.ceil(1.1 * bytes));
    return new type(this.#buffers[at], 0, length);
  }

  /** Every array taken so far must no longer be used. */
  releaseAll(): void {
    this.#taken = 0;
  }
}
