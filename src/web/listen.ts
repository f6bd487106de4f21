import { once } from 'node:events';
import { createServer, type Server } from 'node:http';
import type { AddressInfo, Socket } from 'node:net';
import { getRequestListener, type HttpBindings } from '@hono/node-server';
import type { Hono } from 'hono';
import { type Controls, warn } from '../base/controls.js';
import { BagwiseError } from '../base/errors.js';
import { quoted } from '../base/phrases.js';
import { Refusal } from './refusals.js';

export type App = Hono<{ Bindings: HttpBindings }>;

interface Address {
  readonly host: string;
  readonly port: number;
  /** More Host names to answer to on loopback. */
  readonly allowHost?: readonly string[];
}

export interface RunningServer {
  readonly url: string;
  /** Stops listening, and resolves when the requests under way have been answered. */
  close(): Promise<void>;
}

const REQUEST_TIMEOUT_MS = 60_000;
const CLOSING_MS = 10_000;

const LOOPBACK_ADDRESS = /^(?:(?:::ffff:)?127\.|::1$)/;
const LOOPBACK_HOST = /^(?:127(?:\.\d+){3}|\[::1\]|localhost)(?::\d+)?$/i;

/** A web page can reach a loopback server through a name of its own that it points there. The Host header shows it. */
function isOwnHost(header: string, { host, allowHost = [] }: Address): boolean {
  return LOOPBACK_HOST.test(header) || [host, ...allowHost].includes(header.replace(/:\d+$/, '').toLowerCase());
}

async function bind(server: Server, { host, port }: Address): Promise<AddressInfo> {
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

function refuseRoute(app: App, path: string): Response {
  const routes = app.routes.filter(({ method }) => method !== 'ALL');
  const methods = routes.filter((route) => route.path === path).map(({ method }) => method);
  if (methods.length > 0) {
    const Allow = methods.flatMap((method) => (method === 'GET' ? ['GET', 'HEAD'] : method)).join(', ');
    return new Refusal('bad-method', `${path} takes ${methods.join(' or ')}.`).toResponse({ Allow });
  }
  const names = routes.map((route) => `${route.method} ${route.path}`).join(', ');
  return new Refusal('not-found', `there is no such route. The routes are ${names}.`).toResponse();
}

/** Serves an app's routes. Whatever a route throws, and any request that has no route, gets a refusal in JSON. */
export async function listen(app: App, settings: Address, controls: Controls): Promise<RunningServer> {
  app.notFound((context) => refuseRoute(app, context.req.path));
  app.onError((error) => {
    const refusal = Refusal.from(error);
    if (refusal.code === 'internal') warn(controls, error.stack ?? error.message);
    return refusal.toResponse();
  });
  const server = createServer({ requestTimeout: REQUEST_TIMEOUT_MS });
  const close = closerFor(server);
  const { address, family, port } = await bind(server, settings);
  const isLoopback = LOOPBACK_ADDRESS.test(address);

  function answer(request: Request, bindings: unknown): Response | Promise<Response> {
    const { host = '' } = (bindings as HttpBindings).incoming.headers;
    if (!isLoopback || isOwnHost(host, settings)) return app.fetch(request, bindings as HttpBindings);
    const message = `this server does not answer to ${quoted(host)}. Behind a proxy, pass the name as --allow-host.`;
    return new Refusal('bad-host', message).toResponse();
  }

  const errorHandler = (): Response => new Refusal('bad-request', 'the URL or Host is malformed.').toResponse();
  server.on('request', getRequestListener(answer, { errorHandler }));
  server.on('error', ({ message }) => warn(controls, message));
  if (!isLoopback)
    warn(controls, 'there is no authentication: whoever can reach this port can use and read the model.');
  return { url: `http://${family === 'IPv6' ? `[${address}]` : address}:${port}`, close };
}
