import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { createRequire } from 'node:module';
import { BagwiseError } from '../../../base/errors.js';
import { checkLimit, LIMITS, pastLimit } from '../../../base/limits.js';
import { DOCUMENT_LIMITS } from '../../../formats/document-limits.js';
import type { PdfReply } from './pdf-process.js';

const { pdfExpansion, pdfMemory, pdfSeconds } = DOCUMENT_LIMITS;

/** A process that has finished a file, kept for a moment in case another follows. */
let idle: { child: ChildProcess; timer: NodeJS.Timeout } | undefined;
const IDLE_MS = 2000;

function takeProcess(): ChildProcess {
  clearTimeout(idle?.timer);
  const kept = idle?.child;
  idle = undefined;
  if (kept?.connected) return kept;
  const require = createRequire(import.meta.url);
  const script = require.resolve('#pdf-process');
  return fork(script, { serialization: 'advanced', stdio: ['ignore', 'ignore', 'ignore', 'ipc'], execArgv: [] });
}

function endIdleProcess(): void {
  clearTimeout(idle?.timer);
  idle?.child.kill();
  idle = undefined;
}

function keepProcess(child: ChildProcess): void {
  endIdleProcess();
  child.unref();
  child.channel?.unref();
  idle = { child, timer: setTimeout(endIdleProcess, IDLE_MS).unref() };
}

async function ask(bytes: Uint8Array): Promise<PdfReply> {
  const child = takeProcess();
  // The program must stay alive until the process answers or ends, also after the deadline.
  child.ref();
  const waiting = new AbortController();
  let limit: typeof pdfMemory | typeof pdfSeconds = pdfMemory;
  const deadline = setTimeout(() => {
    limit = pdfSeconds;
    child.kill('SIGKILL');
  }, 1000 * pdfSeconds.most);
  try {
    child.send(bytes);
    const exit = once(child, 'exit', waiting).then(([status]) => {
      throw status === null ? pastLimit(limit) : new BagwiseError('system', 'the process that reads PDF files failed.');
    });
    const [reply] = await Promise.race([once(child, 'message', waiting), exit]);
    keepProcess(child);
    return reply;
  } finally {
    clearTimeout(deadline);
    waiting.abort();
  }
}

function problemOf(reply: PdfReply): string {
  if ('text' in reply) return 'this PDF file has no text. If it is a scan, run OCR on it first.';
  if (reply.failure === 'password') return 'this PDF file has a password. Save a copy without one.';
  if (reply.failure === 'damage')
    return `this is not a PDF file, or it is cut or damaged (${reply.reason}). Copy or export it again.`;
  return 'this PDF file uses a font without saying which characters it has. Export its text, such as with pdftotext.';
}

/** The text of a PDF file's pages, in the order in which it is drawn. */
export async function pdfText(bytes: Uint8Array): Promise<string> {
  const reply = await ask(bytes);
  if ('failure' in reply && reply.failure === 'expansion') throw pastLimit(pdfExpansion);
  if (!('text' in reply) || reply.text === '') throw new BagwiseError('bad-row', problemOf(reply));
  checkLimit(reply.text.length, LIMITS.document);
  return reply.text;
}
