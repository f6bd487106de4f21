const PATIENCE_MS = 10_000;

/** The server gave no answer of its own: it is stopped or too slow, or a proxy answered for it. Trying again may help. */
export class Unreachable extends Error {}

/**
 * The JSON answer to a GET or, with a body, to a POST. A refusal is thrown with the server's message. The route is
 * relative, so that the page also works under a proxy's prefix.
 */
export async function call<Result>(route: string, body?: object, signal?: AbortSignal): Promise<Result> {
  const timeout = AbortSignal.timeout(PATIENCE_MS);
  const request = body && {
    method: 'POST',
    body: JSON.stringify(body),
    headers: { 'Content-Type': 'application/json' },
  };
  let refusal: string | undefined;
  try {
    const response = await fetch(route, { ...request, signal: signal ? AbortSignal.any([signal, timeout]) : timeout });
    const answer = await response.json();
    if (response.ok) return answer;
    refusal = answer.error?.code && answer.error.message;
  } catch {
    signal?.throwIfAborted();
  }
  if (refusal) throw new Error(refusal);
  throw new Unreachable(timeout.aborted ? 'The server is taking too long.' : 'The server cannot be reached.');
}
