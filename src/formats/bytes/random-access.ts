/** A file that can be read at any offset, as formats with an index at their end need. */
export interface RandomAccess {
  readonly byteLength: number;
  slice(start: number, end: number): Promise<ArrayBuffer>;
}

export function randomAccessTo(bytes: Uint8Array): RandomAccess {
  return { byteLength: bytes.length, slice: async (start, end) => new Uint8Array(bytes.subarray(start, end)).buffer };
}

/** A file inside a zip archive. */
export interface ArchiveMember {
  /** Its path in the archive, with `/` between folders. */
  readonly name: string;
  /** Once it is unpacked. Reading fails before it gives more than this. */
  readonly size: number;
  read(): AsyncIterable<Uint8Array>;
}
