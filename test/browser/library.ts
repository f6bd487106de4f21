import { readFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { train } from '../../src/index.js';
import { bundle, host, STRICT, WITH_WASM } from '../support/static-site.js';

const TEXTS = ['I was charged twice', 'Où est mon COLIS ? 📦 ｐａｒｃｅｌ', '无法登录 password İ', '', '__proto__'];

const bundleOf = (contents) => bundle({ stdin: { contents, resolveDir: '.' } });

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

export function librarySuite(open) {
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
}
