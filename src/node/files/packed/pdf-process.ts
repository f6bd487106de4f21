// The process that takes the text out of PDF files. PDF.js unpacks whatever a file holds, with no limit and no pause, so
// it runs apart from the program, beside a thread that ends the process when it takes too much memory.
import { isMainThread, Worker } from 'node:worker_threads';
import { constants, inflateSync } from 'node:zlib';
import { LIMITS } from '../../../base/limits.js';
import { DOCUMENT_LIMITS } from '../../../formats/document-limits.js';

export type PdfReply =
  | { readonly text: string }
  | { readonly failure: 'password' | 'fonts' | 'damage' | 'expansion'; readonly reason: string };

/** Some Chinese, Japanese and Korean files name one of Adobe's character maps in place of holding their own. */
let lacksCharacterMap = false;

class MissingData {
  async fetch({ kind }: { kind?: string }): Promise<never> {
    lacksCharacterMap ||= kind === 'cMapUrl';
    throw new Error('not available');
  }
}

const FREE_EXPANSION = 2 ** 25;
const ZLIB_START = 0x78;

/** Whether the streams that PDF.js may read unpack to more than the limit. zlib finds that out many times sooner. */
function expandsVastly(file: Buffer): boolean {
  let room = Math.max(FREE_EXPANSION, DOCUMENT_LIMITS.pdfExpansion.most * file.length);
  for (let at = file.indexOf('stream'); at >= 0; at = file.indexOf('stream', at + 1)) {
    const dictionary =
      file
        .toString('latin1', Math.max(0, at - 2000), at)
        .split(' obj')
        .at(-1) ?? '';
    if (!dictionary.trimEnd().endsWith('>>') || /\/(Image|EmbeddedFile)\b/.test(dictionary)) continue;
    const start = file.indexOf('\n', at) + 1;
    try {
      // A stream may be packed more than once.
      for (let stream = file.subarray(start); stream[0] === ZLIB_START; room -= stream.length) {
        const maxOutputLength = Math.min(room + 1, DOCUMENT_LIMITS.pdfMemory.most);
        stream = inflateSync(stream, { maxOutputLength, finishFlush: constants.Z_SYNC_FLUSH });
      }
    } catch (error) {
      // A damaged or encrypted stream is for PDF.js to judge.
      if (error instanceof RangeError) return true;
    }
  }
  return room < 0;
}

async function textOf(data: Uint8Array): Promise<string> {
  const { getDocumentProxy } = await import('unpdf');
  const options = { verbosity: 0, isEvalSupported: false, useWorkerFetch: false, BinaryDataFactory: MissingData };
  const pdf = await getDocumentProxy(new Uint8Array(data.buffer, data.byteOffset, data.length), options);
  try {
    let text = '';
    for (let number = 1; number <= pdf.numPages && text.length <= LIMITS.document.most; number++) {
      const page = await pdf.getPage(number);
      const { items } = await page.getTextContent();
      for (const item of items) if ('str' in item) text += item.hasEOL ? `${item.str}\n` : item.str;
      text += '\n';
      page.cleanup();
    }
    return text.trim();
  } finally {
    await pdf.loadingTask.destroy();
  }
}

async function replyTo(data: Uint8Array): Promise<PdfReply> {
  lacksCharacterMap = false;
  if (expandsVastly(Buffer.from(data.buffer, data.byteOffset, data.length)))
    return { failure: 'expansion', reason: '' };
  try {
    const text = await textOf(data);
    return lacksCharacterMap ? { failure: 'fonts', reason: '' } : { text };
  } catch (error) {
    const { name, message } = error as Error;
    return { failure: name === 'PasswordException' ? 'password' : 'damage', reason: String(message).slice(0, 200) };
  }
}

if (isMainThread) {
  new Worker(new URL(import.meta.url)).unref();
  // PDF.js leaves some promises unwatched when a file is damaged. The one that matters is awaited above.
  process.on('unhandledRejection', () => {});
  process.on('message', async (data: Uint8Array) => process.send?.(await replyTo(data)));
} else {
  const parent = process.ppid;
  setInterval(() => {
    const isOrphan = process.ppid !== parent;
    if (isOrphan || process.memoryUsage.rss() > DOCUMENT_LIMITS.pdfMemory.most) process.kill(process.pid, 'SIGKILL');
  }, 20);
}
