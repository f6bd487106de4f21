import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { expect, it } from 'vitest';
import { loadEncoder } from '../../src/encoder.js';
import { train } from '../../src/index.js';
import { accessibilityFaultsOf, atBothWidths, fill, leftEdgesOf, shows, textsOf } from '../support/browser.js';
import { workspace } from '../support/command.js';
import { bundle, host, WITH_WASM } from '../support/static-site.js';
import { prepared } from '../support/tiny-encoder.js';

const LONG = 'delivery'.repeat(20);
const ROWS = [
  { text: 'refund', labels: ['billing'] },
  { text: 'parcel', labels: [LONG] },
  { text: 'password', labels: ['account'] },
  { text: 'refund parcel', labels: ['billing', LONG] },
];

async function siteOf(model) {
  return {
    'index.html': readFileSync('examples/browser/index.html'),
    'style.css': readFileSync('examples/browser/style.css'),
    'tickets.bagwise': model.toBytes(),
    ...(await bundle({ entryPoints: ['examples/browser/app.js'] }, 'dist/')),
  };
}

export function exampleSuite(open, browser) {
  it('labels text as it is typed, without a request, and gives noise no answer', async () => {
    const model = await train(ROWS.slice(0, 3), { method: 'multinomial' });
    const { page, errors, requests } = await open(await host(await siteOf(model), WITH_WASM));
    await shows(page, '#verdict').toBe('billing');
    const loaded = requests.length;
    await fill(page, '#text', 'zzz qqq ');
    expect([await textsOf(page, '#verdict'), await textsOf(page, '#labels li')]).toEqual([['No answer'], []]);
    await page.type('#text', ' parcel ');
    await shows(page, '#verdict').toBe(LONG);
    await shows(page, '#why').toContain('“parcel”');
    expect([errors, requests.slice(loaded)]).toEqual([[], []]);
    await atBothWidths(page);
    if (browser === 'Chromium') expect(await accessibilityFaultsOf(page)).toEqual([]);
  });

  it('shows each of many labels, with its reasons', async () => {
    const model = await train(ROWS, { method: 'multinomial', multiLabel: true });
    const { page } = await open(await host(await siteOf(model), WITH_WASM));
    await fill(page, '#text', 'refund refund parcel');
    await shows(page, '#verdict').toBe(`billing, ${LONG}`);
    await shows(page, '#why').toMatch(
      /^billing: mostly because of “refund”.*\n(delivery)+: mostly because of .*“parcel”/,
    );
  });

  it('keeps Arabic reasons in the order of their weight', async () => {
    const rows = [{ text: 'فاتورة فاتورة خصم', labels: ['billing'] }, ROWS[2]];
    const { page } = await open(await host(await siteOf(await train(rows, { method: 'multinomial' })), WITH_WASM));
    await fill(page, '#text', 'خصم فاتورة');
    await shows(page, '#why').toBe('billing: mostly because of “فاتورة”, “خصم”.');
    const [first, second] = await leftEdgesOf(page, '#why', ['فاتورة', 'خصم']);
    expect(first).toBeLessThan(second);
  });

  it('fetches an encoder for a model that has one, and answers as Node does', async () => {
    const bytes = await prepared();
    const rows = ['my card', 'lost card', 'my parcel', 'lost parcel'].map((text) => ({
      text,
      label: text.split(' ')[1],
    }));
    const model = await train(rows, { encoder: await loadEncoder(bytes) });
    const { page, errors } = await open(await host({ ...(await siteOf(model)), 'tickets.encoder': bytes }, WITH_WASM));
    await fill(page, '#text', 'where is my parcel? 你好');
    const { best, confidence } = model.predict('where is my parcel? 你好');
    await shows(page, '#labels li').toMatch(new RegExp(`^${best}${Math.round(100 * confidence)}%`));
    expect(errors).toEqual([]);
  });

  it('says how to serve it when it is opened as a file', async () => {
    const { path } = workspace(await siteOf(await train(ROWS.slice(0, 3), { method: 'multinomial' })));
    const { page } = await open(pathToFileURL(path('index.html')).href);
    await shows(page, 'section').toContain('esbuild --servedir');
  });
}
