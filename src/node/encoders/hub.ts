// Requests to the Hugging Face Hub, or to the mirror in HF_ENDPOINT.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { EnvHttpProxyAgent, fetch, type Response } from 'undici';
import { BagwiseError } from '../../base/errors.js';
import { hubHome } from './hub-cache.js';

/** What the hub says of a file. */
export interface RemoteFile {
  readonly commit: string | undefined;
  /** The SHA-256 of a large file, or Git's SHA-1 of a small one. */
  readonly digest: string | undefined;
  readonly size: number | undefined;
  download(): AsyncIterable<Uint8Array>;
}

const MOST_REDIRECTS = 10;
const OFFLINE_REMEDY = 'To work offline, run `bagwise encoder NAME -o FILE` on another machine, and name that file.';

/** The hub could not be asked, or did not give a whole answer. */
export class UnreachableHub extends BagwiseError {
  constructor(what: string) {
    super('system', `${what}. Try again. ${OFFLINE_REMEDY}`);
  }
}

function reasonOf(error: unknown): string {
  const { cause, message, code } = error as NodeJS.ErrnoException;
  return cause === undefined ? message || String(code) : reasonOf(cause);
}

function refusal({ status, url }: Response, name: string): BagwiseError {
  const problem = `${new URL(url).host} answered with status ${status} for ${name}`;
  if (status !== 401 && status !== 403) return new UnreachableHub(problem);
  return new BagwiseError('system', `${problem}. Check the name. If the model is private or gated, set HF_TOKEN.`);
}

async function token(): Promise<string> {
  const path = process.env.HF_TOKEN_PATH || join(hubHome(), 'token');
  return (process.env.HF_TOKEN || (await readFile(path, 'utf8').catch(() => ''))).trim();
}

export class Hub {
  readonly #endpoint = (process.env.HF_ENDPOINT || 'https://huggingface.co').replace(/\/+$/, '');
  readonly #dispatcher = new EnvHttpProxyAgent();
  readonly #signal: AbortSignal | undefined;

  constructor(signal: AbortSignal | undefined) {
    if (!URL.canParse(this.#endpoint)) throw new BagwiseError('bad-option', 'HF_ENDPOINT must be a URL.');
    this.#signal = signal;
  }

  close(): Promise<void> {
    return this.#dispatcher.destroy();
  }

  /** `undefined` if the hub has no such repository, revision or file. */
  async find(repository: string, revision: string, path: string): Promise<RemoteFile | undefined> {
    const address = new URL(`${this.#endpoint}/${repository}/resolve/${encodeURIComponent(revision)}/${path}`);
    // The hub describes a large file in the answer that points to another host, so that one is not followed.
    let response = await this.#request(address, 'HEAD');
    for (let redirects = 0; redirects < MOST_REDIRECTS && !response.headers.has('x-repo-commit'); redirects++) {
      const next = new URL(response.headers.get('location') ?? '', response.url);
      if (!response.headers.has('location') || next.origin !== address.origin) break;
      response = await this.#request(next, 'HEAD');
    }
    const { status, headers } = response;
    if (status === 404) return undefined;
    if (status >= 400) throw refusal(response, repository);
    const etag = headers.get('x-linked-etag') ?? headers.get('etag') ?? '';
    return {
      commit: headers.get('x-repo-commit') ?? undefined,
      digest: /^(?:W\/)?"?([0-9a-f]{40}|[0-9a-f]{64})"?$/.exec(etag)?.[1],
      size: Number(headers.get('x-linked-size') ?? (status === 200 && headers.get('content-length'))) || undefined,
      download: () => this.#download(address, `${repository}/${path}`),
    };
  }

  /** `fetch` drops the token when a redirect leads to another host. */
  async #request(url: URL, method: 'HEAD' | 'GET'): Promise<Response> {
    const bearer = await token();
    const headers = { 'accept-encoding': 'identity', ...(bearer && { authorization: `Bearer ${bearer}` }) };
    const redirect = method === 'HEAD' ? 'manual' : 'follow';
    try {
      return await fetch(url, { method, headers, redirect, dispatcher: this.#dispatcher, signal: this.#signal });
    } catch (error) {
      this.#signal?.throwIfAborted();
      // A message about a malformed header would repeat the token.
      const reason = bearer === '' ? reasonOf(error) : reasonOf(error).replaceAll(bearer, '…');
      throw new UnreachableHub(`cannot reach ${url.host} to download the encoder (${reason})`);
    }
  }

  async *#download(url: URL, name: string): AsyncIterable<Uint8Array> {
    const response = await this.#request(url, 'GET');
    if (response.status !== 200 || response.body === null) throw refusal(response, name);
    try {
      yield* response.body;
    } catch (error) {
      this.#signal?.throwIfAborted();
      throw new UnreachableHub(`the download of ${name} was cut short (${reasonOf(error)})`);
    }
  }
}
