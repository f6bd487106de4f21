/** Terms as UTF-8, end to end: term i runs from `starts[i]` to `starts[i + 1]`. */
export interface TermList {
  readonly bytes: Uint8Array;
  readonly starts: Uint32Array;
}

const decoder = new TextDecoder('utf-8', { ignoreBOM: true });

export function termCount(terms: TermList): number {
  return terms.starts.length - 1;
}

export function termAt({ bytes, starts }: TermList, id: number): string {
  return decoder.decode(bytes.subarray(starts[id], starts[id + 1]));
}

export function toTermList(terms: readonly string[]): TermList {
  const bytes = new TextEncoder().encode(terms.map((term) => `${term}\0`).join(''));
  const starts = new Uint32Array(terms.length + 1);
  let ended = 0;
  for (let at = 0; at < bytes.length; at++) if (bytes[at] === 0) starts[++ended] = at + 1 - ended;
  return { bytes: bytes.filter((byte) => byte !== 0), starts };
}

/** Compares by bytes, which in UTF-8 is by code point. The first `skip` bytes are known to be equal. */
export function compareTerms(a: TermList, aId: number, b: TermList, bId: number, skip: number = 0): number {
  const aEnd = a.starts[aId + 1];
  const bEnd = b.starts[bId + 1];
  let aAt = a.starts[aId] + skip;
  let bAt = b.starts[bId] + skip;
  for (; aAt < aEnd && bAt < bEnd; aAt++, bAt++) {
    if (a.bytes[aAt] !== b.bytes[bAt]) return a.bytes[aAt] - b.bytes[bAt];
  }
  return aEnd - aAt - (bEnd - bAt);
}

/** The terms with these ids, in this order. */
export function pickTerms(terms: TermList, ids: Uint32Array): TermList {
  const starts = new Uint32Array(ids.length + 1);
  for (let at = 0; at < ids.length; at++)
    starts[at + 1] = starts[at] + terms.starts[ids[at] + 1] - terms.starts[ids[at]];
  const bytes = new Uint8Array(starts[ids.length]);
  for (let at = 0; at < ids.length; at++) {
    for (let to = starts[at], from = terms.starts[ids[at]]; to < starts[at + 1]; ) bytes[to++] = terms.bytes[from++];
  }
  return { bytes, starts };
}

/** In a sorted list, the first id whose term is not before `term`. */
export function lowerBound(terms: TermList, term: string): number {
  const wanted = toTermList([term]);
  let low = 0;
  for (let high = termCount(terms); low < high; ) {
    const middle = (low + high) >>> 1;
    if (compareTerms(terms, middle, wanted, 0) < 0) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A term's id in a sorted list. */
export function findTerm(terms: TermList, term: string): number | undefined {
  const id = lowerBound(terms, term);
  return id < termCount(terms) && termAt(terms, id) === term ? id : undefined;
}
