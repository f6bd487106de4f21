import { existsSync, readFileSync } from 'node:fs';
import { parseHTML } from 'linkedom';
import { expect, it } from 'vitest';
import { jsonLines, workspace } from './support/command.js';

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
  const confidence = ['What if it answers only when sure?', 'Can the confidence be believed?'];

  expect(pageOf('train', 'a.jsonl', ...BAYES).panels).toEqual([terms]);
  const tested = pageOf('test', 'model.bagwise', 'a.jsonl');
  expect(tested.panels).toEqual([map, table, ...confidence, terms, mistakes]);
  expect([tested.printed.accuracy, tested.texts('h1')]).toEqual([30 / 36, ['Right 83.3% of the time']]);
  expect(tested.texts('.warning').join()).toContain('the data that the model was trained on');
  expect(tested.texts('footer').join()).toContain('holds samples of your text');
  expect(pageOf('train', 'sets.jsonl', ...BAYES, '--calibrate').panels).toEqual([
    table,
    confidence[1],
    terms,
    mistakes,
  ]);

  const validated = pageOf('cv', 'a.jsonl', '--method', 'majority,multinomial', '--folds', '3');
  expect(validated.panels).toEqual(['Methods compared', 'Each fold', map, table, ...confidence, mistakes]);
  expect(validated.texts('header').join()).toContain('multinomial, the best of the 2');
  expect(validated.texts('.examples mark.wrong')).not.toEqual([]);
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

it('masks addresses and long numbers unless told not to, and names no folder', () => {
  const secrets = ['jo.bloggs@example.org', '4111 1111 1111 1111', '５５５\u200b０１０\u200b０１２３'];
  const cutInside = `${'word0 '.repeat(330)}mail 4000 0566 5566 5556 and more`;
  const texts = [...secrets.map((secret) => `word0 word0 write to ${secret} now`), cutInside];
  const files = Object.fromEntries(texts.map((text, at) => [`private/test/b/${at}.txt`, text]));
  const { output, path, folder } = workspace({
    ...files,
    'private/test/a/0.txt': 'word0',
    'a.jsonl': jsonLines([...rowsOf(['a', 'b']), ...Array(9).fill({ label: 'b', text: '5550100123' })]),
  });
  output(['train', 'a.jsonl', ...BAYES]);
  const pageOf = (...flags) => {
    output([
      'test',
      path('model.bagwise'),
      path('private/test'),
      '--labels',
      'a,b,98765432',
      '--report',
      'r.html',
      ...flags,
    ]);
    return readFileSync(path('r.html'), 'utf8').replace(/<\/?mark[^>]*>/g, '');
  };
  const masked = pageOf();
  for (const part of ['bloggs', '4111', '５５５', '0566', '5550100', '98765432', folder, 'private/']) {
    expect(masked).not.toContain(part);
  }
  expect(masked).toContain('write to &lt;email&gt; now');
  expect(masked).toContain('write to &lt;number&gt; now');
  const plain = pageOf('--no-mask');
  for (const secret of [...secrets, '5550100123', '98765432']) expect(plain).toContain(secret);
  expect(plain).not.toContain(folder);
});

it('leads with the rows that training did not have, and shows groups and rows outside the labels', () => {
  const rows = rowsOf(['a', 'b']);
  const fresh = [
    { text: 'word0 anew', label: 'a', month: 'May' },
    { text: 'word0 again', label: 'b', month: 'June' },
    { text: 'unheard', label: 'other', month: 'June' },
  ];
  const test = [...rows.slice(0, 4).map((row) => ({ ...row, month: 'May' })), ...fresh];
  const { output, path } = workspace({ 'a.jsonl': jsonLines(rows), 'test.jsonl': jsonLines(test) });
  output(['train', 'a.jsonl', ...BAYES, '--calibrate']);
  output(['test', 'model.bagwise', 'test.jsonl', '--by', 'month', '--outside', 'other', '--report', 'r.html']);
  const { document } = parseHTML(readFileSync(path('r.html'), 'utf8'));
  expect(document.querySelector('header').textContent).toMatch(
    /Right 50.0%.*0.00 kappa.*100.0% refused.*leave out 4 rows.*accuracy is 83.3%/s,
  );
  expect(document.querySelector('[aria-label="Figures of each group"] tbody').textContent).toMatch(
    /^June0.0%.*May100.0%/,
  );
});
