import type { IncomingMessage } from 'node:http';
import { finished } from 'node:stream';
import { grouped, listed, quoted } from '../base/phrases.js';
import { Refusal } from './refusals.js';

export type Body = Readonly<Record<string, unknown>>;

const utf8 = new TextDecoder('utf-8', { fatal: true });

/** A JSON object, which may have only these `keys`. */
export function parseBody(bytes: Uint8Array, keys: readonly string[]): Body {
  let body: unknown;
  try {
    body = JSON.parse(utf8.decode(bytes));
  } catch (error) {
    if (error instanceof SyntaxError) throw new Refusal('bad-json', `the body is not JSON: ${error.message}.`);
    throw new Refusal('bad-encoding', 'the body is not UTF-8. Encode it so, without compression.');
  }
  if (typeof body !== 'object' || body === null || Array.isArray(body)) {
    throw new Refusal('bad-request', 'the body must be a JSON object, such as {"text": "hello"}.');
  }
  const unknown = Object.keys(body).find((key) => !keys.includes(key));
  if (unknown === undefined) return body as Body;
  throw new Refusal('bad-request', `there is no key ${quoted(unknown)}. The keys are ${listed(keys)}.`);
}

/**
 * It reads Node's own stream, because hono's limit builds a web stream for each request, which costs more than a
 * prediction. A body that has arrived already is taken at once, which spares it the stream's events too.
 */
export function readBytes(request: IncomingMessage, maxBody: number): Uint8Array | Promise<Uint8Array> {
  if (request.complete && request.readableLength <= maxBody) return request.read() ?? new Uint8Array();
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let length = 0;
    function refuse(): void {
      request.removeAllListeners('data');
      chunks.length = 0;
      reject(new Refusal('limit', `the limit is ${grouped(maxBody)} bytes in a body. Send less, or raise --max-body.`));
    }
    if (Number(request.headers['content-length']) > maxBody) return refuse();
    request.on('data', (chunk: Buffer) => {
      length += chunk.length;
      if (length > maxBody) refuse();
      else chunks.push(chunk);
    });
    // Unlike a listener, this also reports a connection that has closed already.
    finished(request, (error) => {
      if (error) reject(new Refusal('bad-request', 'the connection closed before the body ended.'));
      else resolve(Buffer.concat(chunks));
    });
  });
}

/** A request's JSON object, which may have only these `keys`. */
export async function readBody(request: IncomingMessage, maxBody: number, keys: readonly string[]): Promise<Body> {
  return parseBody(await readBytes(request, maxBody), keys);
}
