import { BagwiseError, type Place } from '../../base/errors.js';
import { quoted } from '../../base/phrases.js';
import { option } from '../../base/remedies.js';
import { Lookahead } from './lookahead.js';

const MARKS = { 'utf-8': [0xef, 0xbb, 0xbf], 'utf-16le': [0xff, 0xfe], 'utf-16be': [0xfe, 0xff] };

export function startsWith(bytes: Uint8Array, prefix: readonly number[]): boolean {
  return prefix.every((byte, at) => bytes[at] === byte);
}

function markedEncoding(head: Uint8Array): string | undefined {
  return Object.entries(MARKS).find(([, mark]) => startsWith(head, mark))?.[0];
}

export function badEncoding(encoding: string, place: Place): BagwiseError {
  const remedy =
    encoding === 'utf-8'
      ? `If the file comes from Excel or Windows, pass ${option('encoding', 'windows-1252')}; otherwise name its encoding.`
      : `Check ${option('encoding')}, or save the file as UTF-8.`;
  return new BagwiseError('bad-encoding', `these bytes are not ${encoding.toUpperCase()} text. ${remedy}`, place);
}

/** Node's own decoder misreads part of Windows-1252, and lacks others in some builds. */
async function decoderFor(encoding: string, fatal: boolean): Promise<TextDecoder> {
  const { TextDecoder } = encoding === 'utf-8' ? globalThis : await import('@exodus/bytes/encoding.js');
  try {
    return new TextDecoder(encoding, { fatal });
  } catch {
    const examples = 'utf-8, windows-1252, utf-16le, shift_jis or gb18030';
    throw new BagwiseError(
      'bad-option',
      `${option('encoding')} must be a name such as ${examples}, not ${quoted(encoding)}.`,
    );
  }
}

function countLineFeeds(text: string): number {
  let count = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) count++;
  return count;
}

async function* decodeAs(
  encoding: string,
  chunks: AsyncIterable<Uint8Array> | Uint8Array[],
  file: string,
): AsyncIterable<string> {
  const decoder = await decoderFor(encoding, true);
  let line = 1;
  async function decode(chunk?: Uint8Array): Promise<string> {
    try {
      return decoder.decode(chunk, { stream: chunk !== undefined });
    } catch {
      // A later chunk may start inside a character, which is no fault.
      const lossy = (await decoderFor(encoding, false)).decode(chunk).replace(/^\ufffd+/, line > 1 ? '' : '$&');
      throw badEncoding(decoder.encoding, { file, line: line + countLineFeeds(lossy.split('\ufffd', 1)[0]) });
    }
  }
  for await (const chunk of chunks) {
    const text = await decode(chunk);
    line += countLineFeeds(text);
    yield text;
  }
  yield await decode();
}

/** Waits for a third byte only if the first could start a mark, so that a short line on a pipe is not held up. */
async function encodingOfMark(bytes: Lookahead): Promise<string | undefined> {
  return (await bytes.peek(1))[0] >= 0xef ? markedEncoding(await bytes.peek(3)) : undefined;
}

/** Text in the encoding of its byte-order mark, else the named one, else UTF-8. Other bytes are refused. */
export async function* decodeStream(bytes: Lookahead, file: string, named: string = 'utf-8'): AsyncIterable<string> {
  yield* decodeAs((await encodingOfMark(bytes)) ?? named, bytes, file);
}

/** `decodeStream` for a whole file. */
export async function decodeWhole(bytes: Uint8Array, file: string, named: string = 'utf-8'): Promise<string> {
  let text = '';
  for await (const part of decodeAs(markedEncoding(bytes) ?? named, [bytes], file)) text += part;
  return text;
}

/** The stream as UTF-8 without a mark. UTF-8 passes through unchecked: the thread that parses a record checks it. */
export async function toUtf8(
  bytes: Lookahead,
  file: string,
  named: string = 'utf-8',
): Promise<{ utf8: Lookahead; hadMark: boolean }> {
  const marked = await encodingOfMark(bytes);
  const encoding = marked ?? named;
  async function* unmarked(): AsyncIterable<Uint8Array> {
    let left = MARKS['utf-8'].length;
    for await (const chunk of bytes) {
      const skipped = Math.min(left, chunk.length);
      left -= skipped;
      yield chunk.subarray(skipped);
    }
  }
  async function* transcoded(): AsyncIterable<Uint8Array> {
    const encoder = new TextEncoder();
    for await (const text of decodeAs(encoding, bytes, file)) yield encoder.encode(text);
  }
  const hadMark = marked !== undefined;
  if (encoding !== 'utf-8') return { utf8: new Lookahead(transcoded()), hadMark };
  return { utf8: hadMark ? new Lookahead(unmarked()) : bytes, hadMark };
}
