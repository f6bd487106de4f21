import { Lookahead } from './lookahead.js';

const LINE_FEED = 0x0a;
const RETURN = 0x0d;

/** Whether lines end with a return alone, as old Mac programs write. Their quoted cells may still hold line feeds. */
export function endsLinesWithReturn(head: Uint8Array): boolean {
  const start = new TextDecoder().decode(head.subarray(0, 2 ** 16));
  const count = (pattern: RegExp): number => start.match(pattern)?.length ?? 0;
  return /^[^\r\n]*\r+[^\r\n]/.test(start) && 2 * count(/\r(?!\n)/g) > count(/\n/g) && !/[^\r]\n$/.test(start);
}

/** The stream, with line feeds if its head shows that it has returns alone. */
export function withUsualLineEnds(bytes: Lookahead, head: Uint8Array): Lookahead {
  return endsLinesWithReturn(head) ? new Lookahead(withLineFeeds(bytes)) : bytes;
}

/** The stream with a line feed for each kind of line end. */
async function* withLineFeeds(chunks: AsyncIterable<Uint8Array>): AsyncIterable<Uint8Array> {
  let previous = 0;
  for await (const chunk of chunks) {
    const changed = new Uint8Array(chunk.length);
    let length = 0;
    for (const byte of chunk) {
      if (byte !== LINE_FEED || previous !== RETURN) changed[length++] = byte === RETURN ? LINE_FEED : byte;
      previous = byte;
    }
    yield changed.subarray(0, length);
  }
}
