import { BagwiseError } from '../base/errors.js';

const STATUSES = {
  'bad-request': 400,
  'bad-json': 400,
  'bad-encoding': 400,
  'bad-host': 403,
  'bad-origin': 403,
  'not-found': 404,
  'bad-method': 405,
  timeout: 408,
  conflict: 409,
  limit: 413,
  internal: 500,
  'not-saved': 507,
} as const;

type RefusalCode = keyof typeof STATUSES;

/** A request that is not answered. Codes are stable; messages may improve. */
export class Refusal extends Error {
  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }

  /** What the library refuses in a request is the client's mistake too. */
  static from(error: unknown): Refusal {
    if (error instanceof Refusal) return error;
    if (error instanceof BagwiseError)
      return new Refusal(error.code === 'limit' ? 'limit' : 'bad-request', error.message);
    return new Refusal('internal', 'the server failed on this request. Its log says why.');
  }

  get status(): number {
    return STATUSES[this.code];
  }

  get body(): string {
    return JSON.stringify({ error: { code: this.code, message: this.message } });
  }
}
