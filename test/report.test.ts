import { existsSync, readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { parseHTML } from 'linkedom';
import { expect, it } from 'vitest';
import { describeInBrowser, fill, overflowOf, PHONE, shows, textsOf } from './support/browser.js';
import { jsonLines, workspace } from './support/command.js';

const HOSTILE = `</template></script><img src=x onerror="document.title='run'">'\x1b[2J\u202e`;
const SHOWN = HOSTILE.replace('\x1b', '\\u001b').replace('\u202e', '\\u202e');
const BAYES = ['--method', 'multinomial'];

/** Each label has a word of its own. Every sixth row has more of the next label's word, and so is a mistake. */
function rowsOf(labels, each = 12) {
  return labels.flatMap((label, at) =>
    Array.from({ length: each }, (_, row) => {
      const words =
        row % 6 === 5 ? `word${at} ${`word${(at + 1) % labels.length} `.repeat(5)}` : `word${at} `.repeat(3);
      return { label, text: `${words}${'. '.repeat(row)}` };
    }),
  );
}

it('shows what each command has, and no empty panel', () => {
  const rows = rowsOf(['a', 'b', 'c']);
  const sets = rows.map(({ text, label }) => ({ text, labels: [label, 'any'] }));
  const files = { 'a.jsonl': jsonLines(rows), 'sets.jsonl': jsonLines(sets), 'gold.txt': 'a\nb\n', 'b.txt': 'a\nb\n' };
  const { output, path } = workspace(files);
  const pageOf = (...args) => {
    const printed = JSON.parse(output([...args, '--json', '--report', 'r.html']));
    const { document } = parseHTML(readFileSync(path('r.html'), 'utf8'));
    const texts = (selector) => [...document.querySelectorAll(selector)].map(({ textContent }) => textContent);
    expect(texts('header, main').join()).not.toMatch(/NaN|undefined|false|\[object/);
    return { printed, texts, panels: texts('section h2') };
  };
  const [map, table, terms, mistakes] = [
    'What is taken for what',
    'Each label',
    'What the model looks for',
    'Surest mistakes',
  ];
  const confidence = ['Can the confidence be believed?', 'What if it answers only when sure?'];

  expect(pageOf('train', 'a.jsonl', ...BAYES).panels).toEqual([terms]);
  const tested = pageOf('test', 'model.bagwise', 'a.jsonl');
  expect(tested.panels).toEqual([map, table, ...confidence, terms, mistakes]);
  expect([tested.printed.accuracy, tested.texts('h1')]).toEqual([30 / 36, ['Right 83.3% of the time']]);
  expect(tested.texts('.warning').join()).toContain('the data that the model was trained on');
  expect(tested.texts('footer').join()).toContain('holds samples of your text');
  expect(pageOf('train', 'sets.jsonl', ...BAYES, '--calibrate').panels).toEqual([
    table,
    ...confidence,
    terms,
    mistakes,
  ]);

  const validated = pageOf('cv', 'a.jsonl', '--method', 'majority,multinomial', '--folds', '3');
  expect(validated.panels).toEqual(['Methods compared', 'Each fold', map, table, ...confidence, mistakes]);
  expect(validated.texts('header').join()).toContain('multinomial, the best of the 2');
  expect(validated.texts('.mistakes mark.wrong')).not.toEqual([]);
  expect(pageOf('curve', 'a.jsonl', '--over', 'size', ...BAYES).panels).toEqual(['Would more data help?', map, table]);
  const scored = pageOf('score', 'gold.txt', 'b.txt');
  expect([scored.panels, scored.texts('.lead strong')]).toEqual([[map, table], ['too close to tell from']]);
});

it('refuses a page that would replace data or cannot be written, before any work', () => {
  const { run, path } = workspace({ 'a.jsonl': jsonLines(rowsOf(['a', 'b'])), 'pages/a/1.html': '<p>one' });
  const refusal = (...args) => run(['train', ...args]).stderr;
  expect(refusal('--report', 'a.jsonl', 'pages')).toContain('a path that ends in .html');
  expect(refusal('pages', '--report', 'pages/a/1.html')).toContain('also an input');
  expect(refusal('a.jsonl', '-o', 'r.html', '--report', './r.html')).toContain('both name');
  expect(refusal('a.jsonl', '--report', 'missing/r.html')).toContain('there is no folder missing');
  expect(existsSync(path('model.bagwise'))).toBe(false);
});

describeInBrowser('Chromium', (open) => {
  function reportOn(rows, name = 'a.jsonl') {
    const { output, path } = workspace({ [name]: jsonLines(rows) });
    output(['train', name, ...BAYES, '--calibrate', '--token-pattern', '[^ .]+', '--report', 'r.html']);
    return pathToFileURL(path('r.html')).href;
  }

  it("keeps hostile text as text, loads nothing, and shows a cell's examples by keyboard", async () => {
    const rows = rowsOf([HOSTILE, 'plain', 'third']).map((row) => ({
      ...row,
      id: HOSTILE,
      text: `${row.text} ${HOSTILE} ${row.label === 'third' ? '<svg/onload=alert(1)>' : ''}`,
    }));
    const url = reportOn(rows, '<img src=x>.jsonl');
    const { page, errors, requests } = await open(url);
    expect(await page.title()).toBe('<img src=x>.jsonl · bagwise train');
    await shows(page, '.terms').toContain('<svg/onload=alert(1)>');

    const cell = await page.$('.heat button[title*="taken for plain: 2 documents"]');
    await cell.press('Enter');
    expect(await textsOf(page, 'dialog .chip')).toEqual([SHOWN, 'plain', SHOWN, 'plain']);
    expect(await textsOf(page, 'dialog li:first-child mark.wrong')).toEqual(Array(5).fill('word1'));
    expect(await textsOf(page, 'dialog li:first-child mark.true')).toEqual(['word0']);
    expect(await page.$$('img, svg:not(.chart), script')).toHaveLength(1);
    await page.keyboard.press('Escape');
    expect(await cell.evaluate((button) => button === document.activeElement)).toBe(true);
    expect([errors, requests]).toEqual([[], [url]]);
  });

  it('folds, finds and sorts 736 labels, fits a phone, and suits print and dark mode', async () => {
    const labels = Array.from({ length: 736 }, (_, at) => `a_rather_long_name_for_label_${at}`);
    const url = reportOn([...rowsOf(labels, 6), { label: labels[500], text: 'word500 more' }]);
    const { page, errors } = await open(url, { width: PHONE });
    await page.emulateMediaFeatures([{ name: 'prefers-color-scheme', value: 'dark' }]);
    const inSection = (selector) => `section:has(.sortable) ${selector}`;
    const names = () => textsOf(page, inSection('tbody th'));
    const background = () => page.$eval('header', (header) => getComputedStyle(header).backgroundColor);
    expect(await overflowOf(page)).toBe(0);
    expect((await page.$$('.heat tbody tr')).length).toBeLessThan(20);
    expect(await background()).toBe('rgb(27, 32, 39)');

    await (await page.$(inSection('thead button'))).press('Enter');
    expect(await names()).toEqual(labels.slice(0, 12));
    await page.click(inSection('thead th:nth-child(5)'), { count: 2 });
    expect((await names())[0]).toBe(labels[500]);
    await fill(page, inSection('input'), 'LABEL_735');
    expect(await names()).toEqual([labels[735]]);
    await fill(page, inSection('input'), '');
    await page.click(inSection('.unfold'));
    expect(await names()).toHaveLength(736);
    await page.click(inSection('.unfold'));

    await page.emulateMediaType('print');
    expect([(await names()).length, await background(), errors]).toEqual([736, 'rgb(255, 255, 255)', []]);
  });
});
