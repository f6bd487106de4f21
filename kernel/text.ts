// The text kernel: from a document's bytes to its bag of term ids. src/text/terms.ts is the specification.
import { count, enqueue, flush, queued } from './bag';
import { allocate, setU32, u32At } from './memory';
import { classAt, findTokens, prepare, SPACE, tokenEnds, tokenStarts, widthAt } from './tokens';
import { BATCH } from './vocabulary';

export { bagCounts, bagIdsAddress, closeBag, listIdsAt, takeUnknown } from './bag';
export { expectDigests } from './digests';
export { allocate } from './memory';
export { addRows } from './scores';
export { reserveClasses } from './tokens';
export { adopt, configure, reserve, size, termBytes, termStarts } from './vocabulary';

const CHARACTERS_PREFIX: u8 = 1;
/** Each queued character n-gram is put together here, behind its prefix. Eight characters take up to 32 bytes. */
const GRAM_BYTES: u32 = 48;
const GRAMS = memory.data(GRAM_BYTES * BATCH, 16);

let input: usize = 0;
let joined: usize = 0;
let inputCapacity: u32 = 0;

/** Where the caller writes up to `bytes` bytes of UTF-8. */
export function reserveInput(bytes: u32): usize {
  inputCapacity = bytes;
  input = allocate(<u64>bytes + 16) + 16;
  store<u8>(input - 1, 32);
  joined = 0;
  return input;
}

/** Takes the text at `source`, which is the input or fits in it. */
export function prepareInput(source: usize, length: u32, lowers: bool): void {
  prepare(input, source, length, lowers);
}

/** Rewrites the tokens with one space between, so that any n-gram of them is a slice. */
function joinTokens(tokens: u32): void {
  if (joined === 0) joined = allocate(2 * <u64>inputCapacity);
  let end: u32 = 0;
  for (let token: u32 = 0; token < tokens; token++) {
    const start = u32At(tokenStarts, token);
    const length = u32At(tokenEnds, token) - start;
    for (let at: u32 = 0; at < length; at += 16) v128.store(joined + end + at, v128.load(input + start + at));
    setU32(tokenStarts, token, end);
    setU32(tokenEnds, token, end + length);
    store<u8>(joined + end + length, 32);
    end += length + 1;
  }
}

export function countWords(length: u32, shortest: u32, longest: u32, keepsSymbols: bool): void {
  const tokens = findTokens(input, length, keepsSymbols);
  if (longest > 1) joinTokens(tokens);
  const text = longest > 1 ? joined : input;
  for (let words = shortest; words <= longest; words++) {
    for (let first: u32 = 0; first + words <= tokens; first += BATCH) {
      count(text, tokenStarts + 4 * first, tokenEnds + 4 * (first + words - 1), min(BATCH, tokens + 1 - words - first));
    }
  }
}

function isSpaceAt(at: usize, width: u32): bool {
  return width === 1 ? load<u8>(at) <= 32 || load<u8>(at) === 127 : classAt(at, width) === SPACE;
}

/** Counts the n-grams of a chunk whose padding spaces are at `before` and `after`. */
function countChunk(before: usize, after: usize, shortest: u32, longest: u32): void {
  for (let start = before; start < after; start += inline.always(widthAt(start))) {
    const head = i8x16.replace_lane(v128.load(start - 1), 0, CHARACTERS_PREFIX);
    let end = start;
    for (let characters: u32 = 1; characters <= longest && end <= after; characters++) {
      end += inline.always(widthAt(end));
      if (characters < shortest || end === before + 1) continue;
      const gram = GRAMS + GRAM_BYTES * queued;
      v128.store(gram, head);
      if (end - start >= 16) memory.copy(gram + 1, start, end - start);
      inline.always(enqueue(gram, gram + 1 + end - start));
    }
  }
}

/** Comes after `countWords`, because it turns all white space into plain spaces. */
export function countCharacters(length: u32, shortest: u32, longest: u32): void {
  let chunk = input;
  for (let at = input; at <= input + length; ) {
    const width = widthAt(at);
    if (isSpaceAt(at, width)) {
      store<u8>(at, 32);
      store<u8>(at + width - 1, 32);
      if (at > chunk) countChunk(chunk - 1, at, shortest, longest);
      chunk = at + width;
    }
    at += width;
  }
  flush();
}

/** Counts terms that the caller has made, each ended by a zero byte. */
export function countListed(length: u32): void {
  let start = input;
  for (let at = input; at < input + length; at++) {
    if (load<u8>(at) !== 0) continue;
    enqueue(start, at);
    start = at + 1;
  }
  flush();
}
