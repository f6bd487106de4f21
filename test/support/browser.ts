import { existsSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import type { Browser } from 'puppeteer-core';
import { afterAll, beforeAll, expect, onTestFinished } from 'vitest';
import { describeWith } from './needs.js';

const BROWSERS = {
  Chromium: {
    browser: 'chrome',
    names: ['chromium', 'chromium-browser', 'google-chrome'],
    args: ['--no-sandbox', '--disable-gpu'],
  },
  Firefox: {
    browser: 'firefox',
    // It takes as long as a third of the other tests, so it runs only where FIREFOX names it, as in .ci/run.
    names: [],
    // Puppeteer would let a file load the files beside it, which a user's Firefox does not.
    extraPrefsFirefox: { 'security.fileuri.strict_origin_policy': true },
  },
};

export const PHONE = 360;
export const DESKTOP = 1280;

function findProgram(names, given) {
  const onPath = (process.env.PATH ?? '').split(delimiter).flatMap((folder) => names.map((name) => join(folder, name)));
  return (given ? [given] : onPath).find((path) => existsSync(path));
}

/**
 * A suite that shares one browser, 'Chromium' or 'Firefox'. It receives `open(url, { width?, touch? })`, which gives a
 * Puppeteer `page` that lasts for one test, the `errors` of its console and scripts, and the URLs of its `requests`.
 */
export function describeInBrowser(name, suite) {
  const { names, ...options } = BROWSERS[name];
  const variable = name.toUpperCase();
  const executablePath = findProgram(names, process.env[variable]);
  const need = `${name} (${names.length > 0 ? 'on PATH, or ' : ''}its path in ${variable})`;
  describeWith(need, executablePath, `in ${name}`, () => {
    let browser: Browser;
    beforeAll(async () => {
      const { launch } = await import('puppeteer-core');
      browser = await launch({ ...options, executablePath, timeout: 100_000 });
    });
    afterAll(() => browser?.close());

    suite(async (url, { width = DESKTOP, touch = false } = {}) => {
      const page = await browser.newPage();
      onTestFinished(() => page.close());
      await page.setViewport({ width, height: 800, hasTouch: touch });
      const errors = [];
      const requests = [];
      page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
      page.on('pageerror', (error) => errors.push(error.message));
      page.on('request', (request) => request.url().startsWith('data:') || requests.push(request.url()));
      await page.goto(url);
      return { page, errors, requests };
    });
  });
}

/** The texts of the matching elements that can be seen, without the invisible characters that steer their layout. */
export const textsOf = (page, selector) =>
  page.$$eval(selector, (all) =>
    all
      .filter((one) => one.checkVisibility())
      .map((one) => one.textContent.replace(/[\u200b\u2068\u2069]/g, '').trim()),
  );

/** The left edge of each of some words on the page. */
export const leftEdgesOf = (page, selector, words) =>
  page.$eval(
    selector,
    ({ firstChild: text }, words) =>
      words.map((word) => {
        const range = new Range();
        range.setStart(text, text.data.lastIndexOf(word));
        range.setEnd(text, text.data.lastIndexOf(word) + word.length);
        return range.getBoundingClientRect().left;
      }),
    words,
  );

/** Waits for the matching elements' text: `await shows(page, 'h1').toBe('Done')`. */
export const shows = (page, selector) =>
  expect.poll(async () => (await textsOf(page, selector)).join('\n'), { timeout: 20_000 });

/** Replaces a field's value at once, as pasting does. */
export const fill = (page, selector, value) =>
  page.$eval(
    selector,
    (field, value) => {
      field.value = value;
      field.dispatchEvent(new Event('input', { bubbles: true }));
    },
    value,
  );

/** How many pixels of the page lie beyond the side of the window. */
export const overflowOf = (page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);

/** The serious and critical faults that axe-core finds, in light and in dark colours. Only Chromium can switch them. */
export async function accessibilityFaultsOf(page) {
  const { default: axe } = await import('axe-core');
  await page.evaluate(axe.source);
  const faults = [];
  for (const value of ['dark', 'light']) {
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value }]);
    const rules = { 'target-size': { enabled: true } };
    const options = value === 'dark' ? { runOnly: ['color-contrast', 'link-in-text-block'] } : { rules };
    const { violations } = await page.evaluate((options) => globalThis.axe.run(options), {
      ...options,
      resultTypes: ['violations'],
    });
    for (const { id, impact, nodes } of violations) {
      if (['serious', 'critical'].includes(impact)) faults.push(`${value}, ${id}: ${nodes[0].html.slice(0, 200)}`);
    }
  }
  return faults;
}

/** Runs some checks at a phone's width and then at a desktop's. At neither may the page be wider than the window. */
export async function atBothWidths(page, check = async (_width) => {}) {
  for (const width of [PHONE, DESKTOP]) {
    await page.setViewport({ ...page.viewport(), width });
    await check(width);
    expect(await overflowOf(page), `overflow at ${width} px`).toBe(0);
  }
}
