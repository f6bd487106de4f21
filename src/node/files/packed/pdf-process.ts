// The process that takes the text out of PDF files. PDF.js unpacks whatever a file holds, with no limit and no pause, so
// it runs apart from the program, beside a thread that ends the process when it takes too much memory.
import { isMainThread, Worker } from 'node:worker_threads';
import { LIMITS } from '../../../base/limits.js';
import { DOCUMENT_LIMITS } from '../../../formats/document-limits.js';

export type PdfReply =
  { readonly text: string } | { readonly failure: 'password' | 'fonts' | 'damage'; readonly reason: string };

/** Some Chinese, Japanese and Korean files name one of Adobe's character maps in place of holding their own. */
let lacksCharacterMap = false;

class MissingData {
  async fetch({ kind }: { kind?: string }): Promise<never> {
    lacksCharacterMap ||= kind === 'cMapUrl';
    throw new Error('not available');
  }
}

async function textOf(data: Uint8Array): Promise<string> {
  const { getDocumentProxy } = await import('unpdf');
  const options = { verbosity: 0, isEvalSupported: false, useWorkerFetch: false, BinaryDataFactory: MissingData };
  const pdf = await getDocumentProxy(new Uint8Array(data), options);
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
