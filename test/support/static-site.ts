import { once } from 'node:events';
import { createServer } from 'node:http';
import { basename, extname } from 'node:path';
import { build } from 'esbuild';
import { onTestFinished } from 'vitest';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };

export const STRICT = "default-src 'self'; img-src data:";
export const WITH_WASM = `${STRICT}; script-src 'self' 'wasm-unsafe-eval'`;

/** What an application's bundler makes of the built package, by file name. A Node built-in would fail here. */
export async function bundle(input, folder = '') {
  const options = { bundle: true, splitting: true, minify: true, format: 'esm', outdir: 'out', write: false };
  const { outputFiles } = await build({ ...input, ...options });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [folder + basename(path), contents]));
}

/** Serves `files` on loopback for one test, and gives the URL of its index.html. */
export async function host(files, policy) {
  const server = createServer(({ url }, response) => {
    const name = url.slice(1);
    const type = TYPES[extname(name)] ?? 'application/octet-stream';
    response.writeHead(name in files ? 200 : 404, { 'Content-Type': type, 'Content-Security-Policy': policy });
    response.end(files[name]);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return `http://127.0.0.1:${server.address().port}/index.html`;
}
