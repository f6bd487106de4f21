import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { accessibilityFaultsOf, overflowOf, PHONE, shows, textsOf } from '../support/browser.js';
import { workspace } from '../support/command.js';
import { pileCsv, pileRows, startLabelling, tableAt } from '../support/label-app.js';

const MARKUP = '<img src=x onerror=alert(1)> </script> awkward';
const ARABIC = 'awkward لم يصل طلبي حتى الآن';
const LONG = `awkward ${'x'.repeat(2000)} ${'and so on '.repeat(10_000)}`;
const AWKWARD = Papa.unparse(
  [...[MARKUP, ARABIC, LONG].map((text) => ({ text })), ...pileRows(30)].map(({ text }) => ({ text, note: MARKUP })),
);
const ARGS = ['pile.csv', '-o', 'out.csv', '--method', 'multinomial'];

const labelsIn = (folder) =>
  Object.fromEntries(
    tableAt(folder, 'out.csv').flatMap(({ text, label, labels }) =>
      label || labels ? [[text.trim(), label ?? labels]] : [],
    ),
  );
const textOn = async (page) => (await textsOf(page, '#text'))[0];

/** Does something that answers the text on the page, waits for the next, and gives the one that was answered. */
async function answering(page, action) {
  await shows(page, '#text').not.toBe('');
  const text = await textOn(page);
  await action();
  await shows(page, '#text').not.toBe(text);
  return text;
}

export function labellingSuite(open, browser) {
  const faultsOf = (page) => (browser === 'Chromium' ? accessibilityFaultsOf(page) : []);

  it('does the whole job by keyboard alone', async () => {
    const { folder } = workspace({ 'pile.csv': AWKWARD });
    const app = await startLabelling(folder, [...ARGS, '--labels', 'delivery,billing']);
    const { page, errors, requests } = await open(app.url);
    const { keyboard } = page;
    const press = (key) => answering(page, () => keyboard.press(key));
    async function tabTo(selector) {
      for (let tabs = 0; !(await page.$(`${selector}:focus`)); tabs++) {
        expect(tabs, `Tab reaches ${selector}`).toBeLessThan(40);
        const isAhead = await page.$eval(selector, (one) => document.activeElement.compareDocumentPosition(one) & 4);
        if (!isAhead) await keyboard.down('Shift');
        await keyboard.press('Tab');
        if (!isAhead) await keyboard.up('Shift');
      }
    }

    await shows(page, '.choice').toBe('1delivery\n2billing');
    await keyboard.press('/');
    await keyboard.type('AWKWARD');
    await keyboard.press('Enter');
    await shows(page, '#text').toBe(MARKUP);
    expect([await press('1'), await press('2'), await textOn(page)]).toEqual([MARKUP, ARABIC, LONG.trim()]);
    await keyboard.press('PageDown');
    await expect.poll(() => page.$eval('#reading', (one) => one.scrollTop)).toBeGreaterThan(0);
    expect([await overflowOf(page), await faultsOf(page)]).toEqual([0, []]);
    await press('-');

    const skipped = await press('ArrowRight');
    await press('ArrowLeft');
    expect(await textOn(page)).toBe(skipped);
    await keyboard.type('money\n');
    await shows(page, '.highlighted').toBe('Add the label “money”');
    await press('Enter');
    const found = await answering(page, () => keyboard.type('bil\n'));

    await tabTo('[data-view=history]');
    await keyboard.press('Enter');
    await shows(page, '#history .chip').toBe('billing\nmoney\nNone of these\nbilling\ndelivery');
    await tabTo('#history li:first-child button');
    await press('Enter');
    expect(await press('3')).toBe(found);

    await tabTo('[data-view=labels]');
    await keyboard.press('Enter');
    await tabTo('#names li:first-child input');
    await keyboard.type('post\n');
    await expect
      .poll(() => textsOf(page, '.choice kbd, .choice bdi'))
      .toEqual(['1', 'post', '2', 'billing', '3', 'money']);
    await app.stop();
    expect(labelsIn(folder)).toEqual({
      [MARKUP]: 'post',
      [ARABIC]: 'billing',
      [LONG.trim()]: 'none-of-these',
      [skipped]: 'money',
      [found]: 'money',
    });
    expect(errors.filter((error) => !/ERR_CONNECTION/.test(error))).toEqual([]);
    expect(requests.filter((url) => !url.startsWith(app.url))).toEqual([]);
  });

  it('does the whole job by touch on a phone, with many labels and several for a text', async () => {
    const many = ['شكوى', '<b>bold</b>', 'a_very_long_name_'.repeat(6), 'top_up', ...'efghijkl'].join();
    const { folder } = workspace({ 'pile.csv': AWKWARD });
    const app = await startLabelling(folder, [...ARGS, '--labels', many, '--multi-label']);
    const { page, errors } = await open(app.url, { width: PHONE, touch: true });
    const tap = async (selector) => (await page.waitForSelector(selector, { visible: true })).tap();
    const isWhole = async () => expect([await overflowOf(page), await faultsOf(page)]).toEqual([0, []]);

    await tap('[data-view=search]');
    await page.type('#query', 'awkward');
    await expect.poll(() => textsOf(page, '#search .excerpt')).toHaveLength(3);
    await tap('#search li button');
    await shows(page, '#text').toBe(MARKUP);
    for (const place of [2, 3]) await tap(`.choice:nth-child(${place})`);
    await isWhole();
    await answering(page, () => tap('#confirm'));
    expect(await page.$eval('#text', (one) => one.matches(':dir(rtl)'))).toBe(true);
    await page.type('#find', 'top up');
    await shows(page, '.choice bdi').toBe('top_up');
    await tap('.choice');
    await answering(page, () => tap('#confirm'));
    expect(await page.$eval('#controls', (one) => one.getBoundingClientRect().bottom <= innerHeight)).toBe(true);
    await answering(page, () => tap('#none'));
    const skipped = await answering(page, () => tap('#skip'));
    await answering(page, () => tap('#undo'));
    expect(await textOn(page)).toBe(skipped);

    await tap('[data-view=history]');
    await expect.poll(() => textsOf(page, '#history .chip')).toHaveLength(3);
    await isWhole();
    await tap('[data-view=labels]');
    expect(await textsOf(page, '#names li:nth-child(3) bdi')).toEqual(['a_very_long_name_'.repeat(6)]);
    await page.$eval('#names li:nth-child(3) input', (one) => one.select());
    await page.type('#names li:nth-child(3) input', 'e');
    await shows(page, '#names button').toBe('Merge');
    await isWhole();
    await tap('#names li:nth-child(3) button');
    await expect.poll(() => textsOf(page, '#names li')).toHaveLength(11);
    await tap('[data-view=progress]');
    await shows(page, '#command').toBe('bagwise train out.csv --method multinomial --multi-label -o out.bagwise');
    await isWhole();
    expect(errors).toEqual([]);
    await app.stop();
    expect(labelsIn(folder)).toEqual({ [MARKUP]: '["<b>bold</b>","e"]', [ARABIC]: '["top_up"]', [LONG.trim()]: '[]' });
  });

  it('says that an answer was not saved, and goes on by itself when the app is back', async () => {
    const { folder } = workspace({ 'pile.csv': pileCsv(30) });
    const args = [...ARGS, '--labels', 'delivery,billing'];
    const app = await startLabelling(folder, args);
    const { page } = await open(app.url);
    await answering(page, () => page.keyboard.press('1'));
    const text = await textOn(page);
    await page.reload();
    await shows(page, '#text').toBe(text);
    await app.stop('SIGKILL');
    await page.keyboard.press('2');
    await shows(page, '#problem').toMatch(/^That was not saved\. The app is not running/);
    expect(await textOn(page)).toBe(text);
    const again = await startLabelling(folder, args, { port: new URL(app.url).port });
    await shows(page, '#problem').toBe('That was not saved.');
    expect(await answering(page, () => page.keyboard.press('2'))).toBe(text);
    await shows(page, '#problem').toBe('');
    await again.stop();
    expect(labelsIn(folder)[text]).toBe('billing');
  });
}
