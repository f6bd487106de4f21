/** What a kernel exports of kernel/memory.ts. */
export interface Allocator {
  readonly memory: WebAssembly.Memory;
  allocate(bytes: bigint): number;
}

type Numbers = Uint8Array | Uint16Array | Uint32Array | Int32Array | Float32Array | Float64Array;

/** Moves arrays into and out of a kernel's memory. */
export class KernelMemory {
  readonly #kernel: Allocator;

  constructor(kernel: Allocator) {
    this.#kernel = kernel;
  }

  /** The memory may hold anything. */
  allocate(bytes: number): number {
    return this.#kernel.allocate(BigInt(bytes)) >>> 0;
  }

  /** Returns the address of the copy. */
  put({ buffer, byteOffset, byteLength }: Numbers): number {
    const address = this.allocate(byteLength);
    this.view(Uint8Array, address, byteLength).set(new Uint8Array(buffer, byteOffset, byteLength));
    return address;
  }

  /** Any allocation may empty the view. */
  view<View>(type: new (buffer: ArrayBuffer, at: number, length: number) => View, at: number, length: number): View {
    return new type(this.#kernel.memory.buffer, at >>> 0, length);
  }
}
