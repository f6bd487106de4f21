import { once } from 'node:events';
import { createServer, type IncomingMessage, type Server, STATUS_CODES } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { type Duplex, finished } from 'node:stream';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import type { Hono } from 'hono';
import { type Controls, warn } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { quoted } from '../base/phrases.js';
import { Refusal } from './refusals.js';

export type App = Hono<{ Bindings: HttpBindings }>;

interface ListenSettings {
  readonly host: string;
  readonly port: number;
  /** More Host names to answer to on loopback. */
  readonly allowHost?: readonly string[];
  /** The seconds within which a whole request must arrive. */
  readonly timeout?: number;
  /** Is told of each request that gets a refusal. */
  readonly onRefusal?: (request: IncomingMessage, status: number) => void;
}

export interface RunningServer {
  readonly url: string;
  /** Stops listening, and resolves when the requests under way have been answered. */
  close(): Promise<void>;
}

const CLOSING_MS = 10_000;

const LOOPBACK_ADDRESS = /^(?:(?:::ffff:)?127\.|::1$)/;
const LOOPBACK_HOST = /^(?:127(?:\.\d+){3}|\[::1\]|localhost)(?::\d+)?$/i;

/** A web page can reach a loopback server through a name of its own that it points there. The Host header shows it. */
function isOwnHost(header: string, { host, allowHost = [] }: ListenSettings): boolean {
  return LOOPBACK_HOST.test(header) || [host, ...allowHost].includes(header.replace(/:\d+$/, '').toLowerCase());
}

async function bind(server: Server, { host, port }: ListenSettings): Promise<AddressInfo> {
  try {
    await once(server.listen(port, host), 'listening');
    return server.address() as AddressInfo;
  } catch (error) {
    const { code, message } = error as NodeJS.ErrnoException;
    if (code === 'EADDRINUSE') throw new BagwiseError('system', `port ${port} is in use. Pass another with --port.`);
    throw new BagwiseError('system', `cannot listen on ${host}, port ${port} (${message}). Check --host and --port.`);
  }
}

function closerFor(server: Server): () => Promise<void> {
  const sockets = new Set<Socket>();
  server.on('connection', (socket) => sockets.add(socket.on('close', () => sockets.delete(socket))));
  return async () => {
    server.prependListener('request', (_, response) => response.setHeader('Connection', 'close'));
    const sweep = setInterval(() => {
      server.closeIdleConnections();
      // Browsers open connections ahead of need, which Node does not count as idle.
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
    }, 50);
    const deadline = setTimeout(() => server.closeAllConnections(), CLOSING_MS);
    await once(server.close(), 'close');
    clearInterval(sweep);
    clearTimeout(deadline);
  };
}

/** Connections whose request has had its refusal, and is still arriving. */
const refused = new WeakSet<Duplex>();

/**
 * The refusal goes out at once, but the response ends only when the request has. Many clients read nothing until they
 * have sent everything, and if the connection closed first they would see a broken pipe.
 */
function responseOf({ status, body }: Refusal, request: IncomingMessage, more?: Record<string, string>): Response {
  const bytes = Buffer.from(body);
  const headers = { 'Content-Type': 'application/json', 'Content-Length': String(bytes.length), ...more };
  if (request.complete) return new Response(bytes, { status, headers });
  const { socket } = request;
  refused.add(socket);
  const ended = new Promise((resolve) => finished(request.resume(), resolve)).then(() => refused.delete(socket));
  const stream = new ReadableStream({
    start: (controller) => controller.enqueue(bytes),
    pull: (controller) => ended.then(() => controller.close()),
  });
  return new Response(stream, { status, headers });
}

/** The refusal of a request that has no route, with any headers. */
function refusalOfRoute(app: App, path: string): [Refusal, Record<string, string>?] {
  const routes = app.routes.filter(({ method }) => method !== 'ALL');
  const methods = routes.filter((route) => route.path === path).map(({ method }) => method);
  if (methods.length > 0) {
    const Allow = methods.flatMap((method) => (method === 'GET' ? ['GET', 'HEAD'] : method)).join(', ');
    return [new Refusal('bad-method', `${path} takes ${methods.join(' or ')}.`), { Allow }];
  }
  const names = routes.map((route) => `${route.method} ${route.path}`).join(', ');
  return [new Refusal('not-found', `there is no such route. The routes are ${names}.`)];
}

/** For a request that is too slow or is not HTTP. Node has no response object for it, and would answer with no body. */
function refuseConnection({ code }: NodeJS.ErrnoException, socket: Duplex, timeout: number): void {
  const refusal =
    code === 'ERR_HTTP_REQUEST_TIMEOUT'
      ? new Refusal('timeout', `the request did not arrive within ${timeout} s. Send it faster, or raise --timeout.`)
      : code === 'HPE_HEADER_OVERFLOW'
        ? new Refusal('limit', 'the headers are too long. Send the text in the body.')
        : new Refusal('bad-request', 'this is not a well-formed HTTP request.');
  const { status, body } = refusal;
  const head = [
    `HTTP/1.1 ${status} ${STATUS_CODES[status]}`,
    'Connection: close',
    'Content-Type: application/json',
    `Content-Length: ${Buffer.byteLength(body)}`,
  ];
  if (socket.writable && !refused.has(socket)) socket.write(`${head.join('\r\n')}\r\n\r\n${body}`);
  socket.destroy();
}

/** Serves an app's routes. Whatever a route throws, and any request that has no route, gets a refusal in JSON. */
export async function listen(app: App, settings: ListenSettings, controls: Controls): Promise<RunningServer> {
  const { timeout = 60, onRefusal } = settings;
  function refuse(request: IncomingMessage, refusal: Refusal, headers?: Record<string, string>): Response {
    onRefusal?.(request, refusal.status);
    return responseOf(refusal, request, headers);
  }
  app.notFound(({ req, env }) => refuse(env.incoming, ...refusalOfRoute(app, req.path)));
  app.onError((error, { env }) => {
    const refusal = Refusal.from(error);
    if (refusal.code === 'internal') warn(controls, error.stack ?? error.message);
    return refuse(env.incoming, refusal);
  });
  const server = createServer({ requestTimeout: 1000 * timeout, connectionsCheckingInterval: 500 });
  const close = closerFor(server);
  const { address, family, port } = await bind(server, settings);
  const isLoopback = LOOPBACK_ADDRESS.test(address);

  function answer(request: Request, bindings: unknown): Response | Promise<Response> {
    const { incoming } = bindings as HttpBindings;
    const { host = '' } = incoming.headers;
    if (!isLoopback || isOwnHost(host, settings)) return app.fetch(request, bindings as HttpBindings);
    const message = `this server does not answer to ${quoted(host)}. Behind a proxy, pass the name as --allow-host.`;
    return refuse(incoming, new Refusal('bad-host', message));
  }

  function errorHandler(): Response {
    const { status, body } = new Refusal('bad-request', 'the URL or Host is malformed.');
    return new Response(body, { status, headers: { 'Content-Type': 'application/json' } });
  }

  server.on('request', getRequestListener(answer, { errorHandler }));
  server.on('clientError', (error, socket) => refuseConnection(error, socket, timeout));
  server.on('error', ({ message }) => warn(controls, message));
  if (!isLoopback)
    warn(controls, 'there is no authentication: whoever can reach this port can use and read the model.');
  return { url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`, close };
}
