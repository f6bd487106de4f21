import { once } from 'node:events';
import { writeFileSync } from 'node:fs';
import { createServer, request } from 'node:http';
import { expect, it, onTestFinished } from 'vitest';
import { train } from '../../src/index.js';
import { parseMail } from '../../src/node.js';
import { accessibilityFaultsOf, atBothWidths, fill, shows, textsOf } from '../support/browser.js';
import { workspace } from '../support/command.js';
import { startServer } from '../support/server.js';

const MARKUP = '<img src=x onerror=alert(1)>';
const LONG = 'long'.repeat(40);

const modelOf = (textsByLabel, options = {}) =>
  train(
    Object.entries(textsByLabel).map(([label, text]) => ({ label, text })),
    { method: 'multinomial', ...options },
  );

async function serve(model, ...flags) {
  const path = workspace({ m: model.toBytes() }).path('m');
  return { path, ...(await startServer(path, ...flags)) };
}

/** A proxy before the server at `url`. It answers 502 while that is down, and holds POSTs back while it is `slow`. */
async function proxyTo(url) {
  const proxy = { url: '', slow: false, held: 0 };
  const server = createServer((incoming, outgoing) => {
    if (proxy.slow && incoming.method === 'POST') {
      proxy.held++;
      return outgoing.on('close', () => proxy.held--);
    }
    const onward = request(url + incoming.url, { method: incoming.method, agent: false }, (answer) =>
      answer.pipe(outgoing.writeHead(answer.statusCode, answer.headers)),
    );
    incoming.pipe(onward).on('error', () => outgoing.writeHead(502).end('<h1>Bad Gateway</h1>'));
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => server.close().closeAllConnections());
  return Object.assign(proxy, { url: `http://127.0.0.1:${server.address().port}` });
}

export function serverPageSuite(open, browser) {
  it('keeps markup as text, wraps long words, shows a refusal, and follows a replaced model', async () => {
    const model = await modelOf({ [MARKUP]: '<b>prize</b>', [LONG]: LONG }, { tokenPattern: '\\S+' });
    const { url, path } = await serve(model, '--max-body', '400');
    const { page, errors, requests } = await open(url);
    await fill(page, '#text', '<b>prize</b>');
    await shows(page, '#verdict').toBe(MARKUP);
    await shows(page, '.reasons').toContain('<b>prize</b>');
    await shows(page, '#model').toContain(MARKUP);
    expect(await page.$$('img, b')).toEqual([]);
    await fill(page, '#text', LONG);
    await shows(page, '#verdict').toBe(LONG);
    await atBothWidths(page);
    await fill(page, '#text', 'unheard');
    await shows(page, '#verdict').toBe('No answer');
    expect([errors, requests.filter((request) => !request.startsWith(url))]).toEqual([[], []]);

    const next = await modelOf({ news: 'unheard', other: 'lunch' });
    writeFileSync(path, next.toBytes());
    await shows(page, '#model').toMatch(new RegExp(`${next.describe().id}.*: news, other\\.$`));
    await shows(page, '#verdict').toBe('news');
    await fill(page, '#text', 'x'.repeat(500));
    await shows(page, '#trouble').toContain('the limit is 400 bytes');
    expect(await textsOf(page, '#verdict')).toEqual(['']);
  });

  it('marks a stale answer, cancels and times out requests, and recovers by itself', async () => {
    const { url, path, child, exited } = await serve(await modelOf({ billing: 'refund', delivery: 'parcel' }));
    const proxy = await proxyTo(url);
    const { page } = await open(proxy.url);
    const isMarked = () => page.$eval('#stale', (mark) => mark.checkVisibility({ visibilityProperty: true }));
    const patiently = { timeout: 20_000 };
    await fill(page, '#text', 'refund');
    await shows(page, '#verdict').toBe('billing');
    await shows(page, '#model').toContain('billing');
    expect(await isMarked()).toBe(false);

    proxy.slow = true;
    await fill(page, '#text', 'parcel');
    await expect.poll(() => proxy.held, patiently).toBe(1);
    await expect.poll(isMarked, patiently).toBe(true);
    await fill(page, '#text', '');
    await expect.poll(() => proxy.held, { timeout: 5000 }).toBe(0);

    // The page's patience is cut short for one request, so that the test need not wait.
    await page.evaluate(() => {
      const { timeout } = AbortSignal;
      AbortSignal.timeout = () => timeout.call(AbortSignal, 50);
      globalThis.restore = () => Object.assign(AbortSignal, { timeout });
    });
    await fill(page, '#text', 'parcel');
    await shows(page, '#trouble').toBe('The server is taking too long. The page keeps trying.');
    await page.evaluate(() => void globalThis.restore());
    proxy.slow = false;
    await shows(page, '#verdict').toBe('delivery');

    child.kill('SIGKILL');
    await exited;
    await fill(page, '#text', 'refund');
    await shows(page, '#trouble').toBe('The server cannot be reached. The page keeps trying.');
    await expect.poll(isMarked, patiently).toBe(true);
    if (browser === 'Chromium') expect(await accessibilityFaultsOf(page)).toEqual([]);
    await startServer(path, '--port', new URL(url).port);
    await shows(page, '#verdict').toBe('billing');
    expect([await textsOf(page, '#trouble'), await isMarked()]).toEqual([[], false]);
  });

  it('gives the reasons for each of many labels', async () => {
    const rows = [['bug'], ['docs'], ['idea'], ['bug', 'docs']].map((labels) => ({ labels, text: labels.join(' ') }));
    const { page } = await open((await serve(await train(rows, { method: 'multinomial' }))).url);
    await fill(page, '#text', 'bug bug docs');
    await shows(page, '#verdict').toBe('bug, docs');
    expect(await textsOf(page, '#details h2')).toEqual(['Likeliest labels', 'Why bug', 'Why docs']);
    expect(await textsOf(page, '.reasons li:first-child')).toEqual(
      [/^bug\+/, /^docs\+/].map((text) => expect.stringMatching(text)),
    );
  });

  it('takes a subject, or a raw mail, for a spam model', async () => {
    const mails = { spam: 'From: a@example.org\n\nprize', ham: 'Subject: lunch\n\nsoon' };
    const rows = await Promise.all(
      Object.entries(mails).map(async ([label, mail]) => ({ ...(await parseMail(mail)), label })),
    );
    const { page } = await open((await serve(await train(rows, { preset: 'spam' }))).url);
    const terms = () =>
      expect.poll(async () => (await textsOf(page, '#details section + section li bdi')).sort(), { timeout: 20_000 });
    await fill(page, '#text', 'soon');
    await terms().toEqual(['rule:no-subject', 'soon']);
    await page.waitForSelector('[name=subject]');
    await fill(page, '[name=subject]', 'lunch');
    await terms().toEqual(['lunch', 'soon', 'subject:lunch']);
    await atBothWidths(page);
    if (browser === 'Chromium') expect(await accessibilityFaultsOf(page)).toEqual([]);
    await page.click('#raw');
    await fill(page, '#text', 'Subject: lunch\n\nprize');
    await terms().toEqual(['lunch', 'prize', 'subject:lunch']);
  });
}
