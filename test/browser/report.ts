import { execFileSync } from 'node:child_process';
import { expect, it } from 'vitest';
import {
  accessibilityFaultsOf,
  atBothWidths,
  DESKTOP,
  fill,
  overflowOf,
  PHONE,
  shows,
  textsOf,
} from '../support/browser.js';
import * as pages from './report-pages.js';

const { ARABIC, AS_WRITTEN, CHINESE, HOSTILE, LABELS } = pages;
const SHOWN = HOSTILE.replace('\x1b', '\\u001b').replace('\u202e', '\\u202e');
/** The width of A4 inside the report's margins, in pixels. */
const PAPER = 680;

/** The visible matches that do not show all of their content. */
const clippedOf = (page, selector) =>
  page.$$eval(selector, (all) =>
    all.filter((one) => one.checkVisibility() && one.scrollWidth > one.clientWidth + 1).map((one) => one.textContent),
  );

const cellsOf = (page, selector) =>
  page.$$eval(`${selector} tbody tr`, (rows) => rows.map(({ cells }) => [...cells].map((cell) => cell.textContent)));

/** The text of each printed page. */
async function printed(page) {
  const input = await page.pdf({ format: 'A4', timeout: 100_000 });
  return execFileSync('pdftotext', ['-layout', '-', '-'], { input, encoding: 'utf8' }).split('\f');
}

export function reportSuite(open, browser) {
  it('keeps hostile text as text, and loads nothing', async () => {
    const url = pages.otherScripts();
    const { page, errors, requests } = await open(url);
    expect(await page.title()).toBe('<img src=x>.jsonl · bagwise test');
    await shows(page, '.terms').toContain('<svg/onload=alert(1)>');
    const cell = await page.$('.heat tbody tr:first-child button');
    await cell.press('Enter');
    expect(await textsOf(page, 'dialog .chip')).toEqual([SHOWN, CHINESE]);
    expect(await textsOf(page, 'dialog li mark.wrong')).toEqual(['word1', 'ｗｏｒｄ1']);
    expect(await textsOf(page, 'dialog li mark.true')).toEqual(['word0']);
    expect(await textsOf(page, 'dialog li [dir]')).toEqual([`word1 ${AS_WRITTEN} word0 ${SHOWN}`]);
    expect(await page.$$('img, svg:not(.chart), script')).toHaveLength(1);
    await page.keyboard.press('Escape');
    expect(await cell.evaluate((button) => button === document.activeElement)).toBe(true);
    expect([errors, requests.filter((request) => request !== url)]).toEqual([[], []]);
  });

  it('shows Chinese and Arabic upright, whole and in their direction', async () => {
    const { page } = await open(pages.otherScripts());
    await atBothWidths(page, async () => {
      const styles = await page.$$eval('.heat th, .heat th *', (all) =>
        all.map((one) => getComputedStyle(one)).map(({ writingMode, rotate }) => `${writingMode} ${rotate}`),
      );
      expect(new Set(styles)).toEqual(new Set(['horizontal-tb none']));
      expect(await textsOf(page, '.heat [scope=row] bdi')).toEqual([SHOWN, ARABIC, CHINESE]);
      expect(await clippedOf(page, '.scroller, .heat th, .heat th span')).toEqual([]);
    });
    const texts = await page.$$eval('section li [dir]', (all) =>
      all.map((one) => [one.textContent, getComputedStyle(one).direction]),
    );
    expect(texts).toContainEqual(['word0 هذا خبر عن مباراة اليوم!', 'rtl']);
    expect(texts).toContainEqual([
      expect.stringMatching(/^中国 \S{60,} \[…\] \S{30,} word2 之后 \S{30,} \[…\] $/),
      'ltr',
    ]);
  });

  it('shows the worst pairs of 77 labels by their whole names, with a legend and targets for a finger', async () => {
    const { page } = await open(pages.manyLabels());
    await atBothWidths(page, async () => {
      expect(await textsOf(page, '.heat [scope=row] bdi')).toEqual(LABELS.slice(0, 12));
      expect(await clippedOf(page, '.scroller, .heat th, .heat th span')).toEqual([]);
      const sides = await page.$$eval('main :is(button, input)', (all) =>
        all.filter((one) => one.checkVisibility()).flatMap((one) => [one.offsetWidth, one.offsetHeight]),
      );
      expect(Math.min(...sides)).toBeGreaterThanOrEqual(24);
    });
    expect((await cellsOf(page, '.pairs'))[0]).toEqual([`${LABELS[0]} taken for ${LABELS[1]}`, '8', '8']);
    expect(await textsOf(page, 'section:has(.heat) .legend li:has(i)')).toEqual(['right 0%100%', 'mistaken 0%21%']);
    await shows(page, 'main').toContain('2,000 of 2,389 mistakes');
    if (browser !== 'Chromium') return;
    await page.emulateMediaType('print');
    await page.setViewport({ width: PAPER, height: 800 });
    expect([await clippedOf(page, '.scroller, .heat th, .heat th span'), await overflowOf(page)]).toEqual([[], 0]);
  });

  it('opens each group of examples at its top, and closes it on Back and on a click beside it', async () => {
    const { page } = await open(pages.manyLabels());
    const isOpen = () =>
      expect.poll(() => page.$eval('dialog', (dialog) => dialog.open || history.state !== null), { timeout: 20_000 });
    const scrollTo = (top) => page.$eval('dialog', (dialog, top) => dialog.scrollTo({ top }), top);
    const scrolled = () => page.$eval('dialog', (dialog) => dialog.scrollTop);
    await atBothWidths(page, async () => {
      await page.click('.sortable tbody tr:nth-child(1) button');
      await shows(page, '#held').toMatch(/^This page holds \d+ of the 69\.$/);
      await page.click('dialog > * > .note');
      await isOpen().toBe(true);
      await scrollTo(200);
      expect(await scrolled()).toBe(200);
      await page.mouse.click(2, 2);
      await isOpen().toBe(false);
      await page.click('.sortable tbody tr:nth-child(2) button');
      expect(await scrolled()).toBe(0);
      await page.evaluate(() => history.back());
      await isOpen().toBe(false);
    });
  });

  it('folds, sorts and finds labels, and says when it finds none', async () => {
    const { page } = await open(pages.manyLabels(), { width: PHONE });
    const inPanel = (selector) => `section:has(.sortable) ${selector}`;
    const names = () => textsOf(page, inPanel('tbody th'));
    await page.click(inPanel('thead button'));
    expect(await names()).toEqual(LABELS.slice(0, 12));
    await page.keyboard.press('Enter');
    expect((await names())[0]).toBe('top_up_failed');
    await fill(page, inPanel('input'), 'Top up');
    expect([await names(), await textsOf(page, inPanel('[role=status]'))]).toEqual([['top_up_failed'], ['']]);
    await fill(page, inPanel('input'), 'top down');
    expect([await names(), await textsOf(page, inPanel('[role=status]'))]).toEqual([[], ['No label matches.']]);
    await fill(page, inPanel('input'), '');
    await page.click(inPanel('.unfold'));
    expect(await names()).toHaveLength(77);
  });

  it('offers thresholds by keyboard and by touch, with the stored one and the command', async () => {
    const { page } = await open(pages.storedThreshold(), { width: PHONE, touch: true });
    const table = '[aria-label="Thresholds for some targets"]';
    await shows(page, 'section:has(.chooser) > .note').toMatch(/stores a threshold of 0\.\d+.*, at which it answers/);
    expect(await textsOf(page, `${table} thead th`)).toEqual(['target', 'threshold', 'answered', 'right']);
    const rows = await cellsOf(page, table);
    expect(new Set(rows.map(([, threshold]) => threshold)).size).toBe(rows.length);
    for (const [target, , , right] of rows) expect(parseFloat(right)).toBeGreaterThan(parseFloat(target));

    const slider = await page.$('.chooser input');
    await slider.press('End');
    const [, threshold, answered] = rows.at(-1);
    const [highest] = await textsOf(page, '.outcome');
    expect(highest).toContain(`a confidence of ${threshold}. Then ${answered} of the documents`);
    expect(highest).toMatch(/bagwise train 'my data.jsonl' --method multinomial --precision 0\.9\d+$/);
    await slider.tap();
    await shows(page, '.outcome').not.toBe(highest);
    expect([await textsOf(page, '.outcome'), await textsOf(page, '.choices > *')].map(({ length }) => length)).toEqual([
      1, 1,
    ]);
    await atBothWidths(page);
  });

  it('never suggests a threshold that another beats', async () => {
    const { page } = await open(pages.flatTop());
    await shows(page, 'section p').toContain('98.1% of the documents get an answer, and 99.6% of these are right');
    expect((await page.$$eval('.outcome', (all) => all.map((one) => one.textContent))).join()).not.toContain('50.3%');
  });

  it('shows the tables of a cross-validation whole on a phone', async () => {
    const { page } = await open(pages.validation());
    await atBothWidths(page, async () => {
      expect(await clippedOf(page, '.scroller')).toEqual([]);
      expect(await textsOf(page, '[aria-label=Folds] tbody tr:first-child td')).toHaveLength(5);
    });
    await page.setViewport({ width: 200, height: 800 });
    await shows(page, '.hint').toContain('Scroll sideways');
  });

  it('tells curves apart without colour, has round axes, and prints all figures under repeated headings', async () => {
    const { page } = await open(pages.flatCurves());
    const dashes = await page.$$eval('.legend path[d^="M0"]', (all) =>
      all.map((path) => getComputedStyle(path).strokeDasharray),
    );
    expect(new Set(dashes).size).toBe(2);
    const ticks = (await textsOf(page, '.chart text')).filter((text) => text.endsWith('%'));
    expect(ticks).toContain('67%');
    expect(ticks.filter((tick) => !/^\d+(\.5)?%$/.test(tick))).toEqual([]);
    await atBothWidths(page);

    const sheets = await printed(page);
    expect(sheets.join()).toMatch(/binary +all 154 +66\.7%/);
    const withLabels = sheets.filter((sheet) => /66\.7% +66\.7% +66\.7%/.test(sheet));
    expect(withLabels.length).toBeGreaterThan(1);
    for (const sheet of withLabels) expect(sheet).toMatch(/precision +recall/);
    expect(withLabels.join().match(/66\.7% +66\.7% +66\.7%/g)).toHaveLength(77);
    for (const label of LABELS.slice(0, 10)) expect(sheets.join().replace(/_\s+/g, '_')).toContain(label.slice(-7));
  });

  it('says which of two models is better, and opens what a label gained', async () => {
    const { page, errors } = await open(pages.comparison());
    expect(await textsOf(page, 'h1, .tiles b')).toEqual(['The new model is better', '12', '1', '34.2%']);
    expect(await textsOf(page, 'section h2')).toEqual([
      'Old against new',
      'Each label',
      'How labels moved',
      'Broken',
      'Fixed',
    ]);
    await atBothWidths(page, async () => expect(await clippedOf(page, '.scroller')).toEqual([]));
    await page.click('[data-name=fixed] button');
    expect(await textsOf(page, 'dialog li [dir]')).toEqual(Array.from({ length: 12 }, (_, row) => `word1 row${row}`));
    expect(errors).toEqual([]);
  });

  it('draws each share inside its interval, also for each group', async () => {
    const { page, errors } = await open(pages.shares());
    await shows(page, 'h1').toMatch(new RegExp(`^${LABELS[0]} has the largest share, 7[45]\\.\\d%$`));
    expect(await textsOf(page, '.shares [scope=row]')).toEqual([LABELS[0], SHOWN, 'June', 'May', 'June', 'May']);
    await atBothWidths(page, async () => {
      const bars = await page.$$eval('.shares .track', (tracks) =>
        tracks.map(({ children }) => [...children].map((child) => child.getBoundingClientRect().toJSON())),
      );
      for (const [bar, whisker] of bars)
        expect([whisker.left < bar.right, bar.right < whisker.right]).toEqual([true, true]);
      expect(bars[0][0].width / bars[1][0].width).toBeCloseTo(3, 0);
    });
    expect(errors).toEqual([]);
  });

  it('folds and finds the groups of many labels', async () => {
    const { page } = await open(pages.manyShares());
    await shows(page, '.lead').toContain('which overlaps those of 76 other labels');
    expect(await textsOf(page, 'h3')).toHaveLength(12);
    await fill(page, 'section:has(h3) input', 'top up');
    expect(await textsOf(page, '.item :is(h3, [scope=row])')).toEqual(['top_up_failed', 'June', 'May']);
  });

  // The other browser cannot be switched to dark colours or to print while a page is open.
  if (browser !== 'Chromium') return;

  it.each([
    ['test', pages.otherScripts, DESKTOP],
    ['train', pages.storedThreshold, DESKTOP],
    ['cv', pages.validation, PHONE],
    ['curve', pages.flatCurves, DESKTOP],
    ['compare', pages.comparison, DESKTOP],
    ['shares', pages.shares, PHONE],
  ])('of %s has no serious fault of accessibility', async (command, urlOf, width) => {
    const { page } = await open(urlOf(), { width });
    expect(await accessibilityFaultsOf(page)).toEqual([]);
    if (command !== 'test') return;
    await page.click('.heat button');
    expect(await accessibilityFaultsOf(page)).toEqual([]);
  });

  it('is dark on a dark screen, but light on paper', async () => {
    const { page } = await open(pages.otherScripts());
    const colour = () => page.$eval('header', (header) => getComputedStyle(header).backgroundColor);
    const session = await page.createCDPSession();
    const features = [{ name: 'prefers-color-scheme', value: 'dark' }];
    await session.send('Emulation.setEmulatedMedia', { features });
    expect(await colour()).toBe('rgb(27, 32, 39)');
    await session.send('Emulation.setEmulatedMedia', { features, media: 'print' });
    expect(await colour()).toBe('rgb(255, 255, 255)');
  });
}
