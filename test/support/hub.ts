import { createHash } from 'node:crypto';
import { once } from 'node:events';
import { createServer } from 'node:http';
import { onTestFinished } from 'vitest';

export const COMMIT = 'c0ffee'.padEnd(40, '0');

export async function listening(handler) {
  const server = createServer(handler);
  await once(server.listen(0, '127.0.0.1'), 'listening');
  const close = () => server.close().closeAllConnections();
  onTestFinished(close);
  return { url: `http://127.0.0.1:${server.address().port}`, close, server };
}

/**
 * A hub on loopback with the one repository `acme/tiny`. As on the real one, small files come from the hub itself, and
 * the weights from another host. A test may replace `hub.sendWeights`.
 */
export async function startHub(files) {
  const requests = [];
  const hub = { requests, sendWeights: (response) => response.end(files['model.safetensors']) };
  const storage = await listening(({ method, headers }, response) => {
    requests.push({ host: 'storage', method, path: 'model.safetensors', token: headers.authorization });
    hub.sendWeights(response);
  });
  const { url, close } = await listening(({ url: address, method, headers }, response) => {
    const [, path] = address.match(new RegExp(`^/acme/tiny/resolve/(?:main|${COMMIT})/(.*)`)) ?? [];
    requests.push({ host: 'hub', method, path, token: headers.authorization });
    const content = files[path];
    if (content === undefined) return response.writeHead(404).end();
    response.setHeader('x-repo-commit', COMMIT);
    if (path !== 'model.safetensors') {
      const etag = createHash('sha1').update(`blob ${content.length}\0`).update(content).digest('hex');
      return response.writeHead(200, { etag: `"${etag}"` }).end(content);
    }
    const etag = createHash('sha256').update(content).digest('hex');
    response
      .writeHead(302, { location: storage.url, 'x-linked-etag': `"${etag}"`, 'x-linked-size': content.length })
      .end();
  });
  return Object.assign(hub, { url, close });
}
