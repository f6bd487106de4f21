import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { basename, extname } from 'node:path';
import { build } from 'esbuild';
import Papa from 'papaparse';
import { expect, it, onTestFinished } from 'vitest';
import { train } from '../src/index.js';
import { describeInBrowser, fill, shows } from './support/browser.js';
import { workspace } from './support/command.js';
import { startServer } from './support/server.js';

const TYPES = { '.html': 'text/html', '.js': 'text/javascript', '.css': 'text/css' };
const MARKUP = '<img src=x onerror=alert(1)>';
const TEXTS = ['I was charged twice', 'Où est mon COLIS ? 📦 ｐａｒｃｅｌ', '无法登录 password İ', '', '__proto__'];

/** What an application's bundler makes of the built package, by file name. A Node built-in would fail here. */
async function bundle(input, folder = '') {
  const options = { bundle: true, splitting: true, minify: true, format: 'esm', outdir: 'out', write: false };
  const { outputFiles } = await build({ ...input, ...options });
  return Object.fromEntries(outputFiles.map(({ path, contents }) => [folder + basename(path), contents]));
}

const bundleOf = (contents) => bundle({ stdin: { contents, resolveDir: '.' } });

/** Serves `files` on loopback for one test, and gives the URL of its index.html. */
async function host(files, policy) {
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

const STRICT = "default-src 'self'; img-src data:";
const WITH_WASM = `${STRICT}; script-src 'self' 'wasm-unsafe-eval'`;
const PAGE = '<!doctype html><link rel="icon" href="data:,"><script type="module" src="stdin.js"></script>';

/** Script that counts the WebAssembly instances which are made after it. */
const COUNT_INSTANCES = `
  let instances = 0;
  WebAssembly.Instance = class extends WebAssembly.Instance { constructor(...args) { super(...args); instances++; } };`;

/** Engines differ in the last digits of logarithms. */
const nearly = (value) =>
  JSON.parse(JSON.stringify(value), (_, item) => (typeof item === 'number' ? expect.closeTo(item, 6) : item));

const rows = Papa.parse(readFileSync('examples/tickets/train.csv', 'utf8').trim(), { header: true }).data;

const RECIPES = [
  { method: 'auto' },
  { method: 'svm', multiLabel: true },
  { method: 'binary', chars: '2-4' },
  { method: 'bernoulli', stem: 'english', tokenPattern: '\\S+' },
];

describeInBrowser('Chromium', (open) => {
  it.each([
    ['with', WITH_WASM, true],
    ['without', STRICT, false],
  ])('bagwise/predict answers as in Node, %s WebAssembly', async (_, policy, usesWasm) => {
    const models = await Promise.all(RECIPES.map((options) => train(rows, options)));
    const scripts = await bundleOf(`import { load } from 'bagwise/predict'; ${COUNT_INSTANCES}
      globalThis.answer = async (name, texts) => {
        const model = await load(new Uint8Array(await (await fetch(name)).arrayBuffer()));
        return texts.map((text) => [model.predict(text, { top: 4 }), model.explain(text).margin]);
      };
      globalThis.usedWasm = () => instances > 0;`);
    const files = Object.fromEntries(models.map((model, at) => [`${at}.bagwise`, model.toBytes()]));
    const { page } = await open(await host({ 'index.html': PAGE, ...scripts, ...files }, policy));
    for (const [at, model] of models.entries()) {
      const answers = await page.evaluate((args) => globalThis.answer(...args), [`${at}.bagwise`, TEXTS]);
      expect(answers).toEqual(
        nearly(TEXTS.map((text) => [model.predict(text, { top: 4 }), model.explain(text).margin])),
      );
    }
    expect(await page.evaluate(() => globalThis.usedWasm())).toBe(usesWasm);
  });

  it.each([
    ['with', WITH_WASM],
    ['without', STRICT],
  ])('bagwise trains in a page and in a web worker, %s WebAssembly', async (_, policy) => {
    const scripts = await bundleOf(`import { train } from 'bagwise';
      async function learn({ rows, texts }) {
        const counted = await train(rows, { method: 'multinomial' });
        const labelsBy = (auto) => texts.map((text) => auto.predict(text).predicted);
        return { bytes: [...counted.toBytes()], labels: await train(rows).then(labelsBy, ({ message }) => message) };
      }
      if (globalThis.document === undefined) onmessage = async ({ data }) => postMessage(await learn(data));
      globalThis.inPage = learn;
      globalThis.inWorker = (job) => new Promise((resolve, onerror) => {
        const worker = new Worker('stdin.js', { type: 'module' });
        Object.assign(worker, { onmessage: ({ data }) => resolve(data), onerror }).postMessage(job);
      });`);
    const [counted, auto] = [await train(rows, { method: 'multinomial' }), await train(rows)];
    const refusal = expect.stringMatching(/auto or svm needs WebAssembly.*method: "multinomial"/s);
    const labels = policy === STRICT ? refusal : TEXTS.map((text) => auto.predict(text).predicted);
    const expected = { bytes: [...counted.toBytes()], labels };
    const { page } = await open(await host({ 'index.html': PAGE, ...scripts }, policy));
    expect(await page.evaluate((job) => globalThis.inPage(job), { rows, texts: TEXTS })).toEqual(expected);
    expect(await page.evaluate((job) => globalThis.inWorker(job), { rows, texts: TEXTS })).toEqual(expected);
  });

  it('the example page labels text as it is typed, without a request', async () => {
    const files = {
      'index.html': readFileSync('examples/browser/index.html'),
      'style.css': readFileSync('examples/browser/style.css'),
      'tickets.bagwise': (await train(rows)).toBytes(),
      ...(await bundle({ entryPoints: ['examples/browser/app.js'] }, 'dist/')),
    };
    const { page, errors, requests } = await open(await host(files, WITH_WASM));
    await shows(page, '#verdict').toBe('billing');
    const loaded = requests.length;
    await fill(page, '#text', '');
    await shows(page, '#verdict').toBe('No answer');
    await page.type('#text', 'my parcel is late');
    await shows(page, '#verdict').toBe('delivery');
    await shows(page, '#why').toContain('parcel');
    expect([errors, requests.slice(loaded)]).toEqual([[], []]);
  });

  it("the server's page shows answers and refusals, and markup stays text", async () => {
    const hostile = [
      { text: '<b>prize</b>', label: MARKUP },
      { text: 'lunch', label: 'ham' },
    ];
    const model = await train(hostile, { method: 'multinomial', tokenPattern: '\\S+' });
    const { url } = await startServer(workspace({ m: model.toBytes() }).path('m'), '--max-body', '100');
    const { page, errors, requests } = await open(url);
    await fill(page, '#text', '<b>prize</b>');
    await shows(page, '#verdict').toBe(MARKUP);
    await shows(page, '.reasons').toContain('<b>prize</b>');
    await shows(page, '#model').toContain(MARKUP);
    expect(await page.$$('img, b')).toEqual([]);
    await fill(page, '#text', 'unheard');
    await shows(page, '#verdict').toBe('No answer');
    expect([errors, requests.filter((request) => !request.startsWith(url))]).toEqual([[], []]);
    await fill(page, '#text', 'x'.repeat(200));
    await shows(page, '#trouble').toContain('the limit is 100 bytes');
  });
});
