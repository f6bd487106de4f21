import { appendFileSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { setTimeout as sleep } from 'node:timers/promises';
import fc from 'fast-check';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { jsonLines, workspace } from './support/command.js';
import { pileCsv, pileRows, startLabelling, tableAt, truthOf } from './support/label-app.js';

const ARGS = ['pile.csv', '-o', 'out.csv', '--labels', 'delivery,billing'];
const PATIENCE = { timeout: 60_000 };
const labelled = (folder) => tableAt(folder, 'out.csv').filter(({ label }) => label !== '');

it('scores only the random rows, and gives the model that its own command trains', async () => {
  const { folder, path, output } = workspace({ 'pile.csv': pileCsv(400) });
  const app = await startLabelling(folder, ARGS);
  const cards = [(await app.answer([])).card, (await app.answer(null)).card];
  await expect
    .poll(async () => cards.push((await app.answer()).card) && cards.at(-1).origin, { ...PATIENCE, interval: 300 })
    .toBe('picked');
  const first = cards.length;
  for (let count = 0; count < 20; count++) cards.push((await app.answer()).card);
  expect(cards.slice(first).filter(({ origin }) => origin === 'random')).toHaveLength(4);
  // A picked text gets no suggestion while the model knows none of its words.
  await expect
    .poll(async () => cards.push((await app.answer()).card) && cards.at(-1).suggestions.length, {
      ...PATIENCE,
      interval: 100,
    })
    .toBeGreaterThan(0);
  const suggested = cards.filter(({ suggestions }) => suggestions.length > 0);
  expect(new Set(suggested.map(({ origin }) => origin))).toEqual(new Set(['picked']));
  while (cards.filter(({ origin }) => origin === 'random').length < 13) cards.push((await app.answer()).card);
  const estimate = async () => (await app.get('state')).outlook.curve.at(-1);
  await expect.poll(estimate, PATIENCE).toMatchObject({ labelled: cards.length - 1 });
  expect((await estimate()).accuracy).toBeGreaterThan(0.7);
  expect((await estimate()).scored).toBeLessThan(cards.length - 16);

  const { command } = await app.get('state');
  const model = Buffer.from(await (await fetch(`${app.url}/model`)).arrayBuffer());
  expect(await app.stop()).toBe(0);
  expect(command).toBe('bagwise train out.csv --outside none-of-these -o out.bagwise');
  output(command.split(' ').slice(1));
  expect(readFileSync(path('out.bagwise')).equals(model)).toBe(true);
  const rows = new Map(tableAt(folder, 'out.csv').map((row) => [row.text, row]));
  expect(cards.map(({ text }) => [rows.get(text).label, rows.get(text).learnOnly])).toEqual([
    ['none-of-these', 'false'],
    ['', ''],
    ...cards.slice(2).map(({ text, origin }) => [truthOf(text), String(origin !== 'random')]),
  ]);
  expect([rows.size, readFileSync(path('pile.csv'), 'utf8')]).toEqual([400, pileCsv(400)]);
});

it('keeps every acknowledged answer, once, through 50 kills at random moments', { timeout: 600_000 }, async () => {
  const { folder, path } = workspace({ 'pile.csv': pileCsv(1500) });
  const acknowledged = new Map();
  const answersIn = async (app) =>
    new Map((await app.get('history?most=5000')).cards.map(({ text, labels }) => [text, labels[0]]));
  const missingFrom = (answers) => [...acknowledged].filter(([text, label]) => answers.get(text) !== label);
  for (const delay of fc.sample(fc.integer({ min: 0, max: 40 }), { numRuns: 50, unbiased: true })) {
    const app = await startLabelling(folder, ARGS);
    expect(missingFrom(await answersIn(app))).toEqual([]);
    async function answerOne() {
      const { card, error } = await app.answer();
      if (error === undefined) acknowledged.set(card.text, truthOf(card.text));
    }
    await answerOne();
    const killed = sleep(delay).then(() => app.stop('SIGKILL'));
    await expect(async () => {
      for (;;) await answerOne();
    }).rejects.toThrow(TypeError);
    await killed;
  }
  await (await startLabelling(folder, ARGS)).stop();
  const rows = labelled(folder).map(({ text, label }) => [text, label]);
  expect(missingFrom(new Map(rows))).toEqual([]);
  expect(acknowledged.size).toBeGreaterThanOrEqual(50);
  // An answer may be on the disk before it is acknowledged, but none is there twice.
  expect(readFileSync(path('out.csv.journal'), 'utf8').match(/"type":"answer"/g)).toHaveLength(rows.length);
  expect(readdirSync(folder).filter((name) => name.includes('.lock'))).toEqual([]);
});

it('says when it cannot save, keeps the text, and goes on after a line that was cut short', async () => {
  const { folder, path } = workspace({ 'pile.csv': pileCsv(200) });
  const full = await startLabelling(folder, ARGS, { before: 'ulimit -f 2' });
  let [saved, reply] = [-1, {}];
  for (; reply.error === undefined; saved++) reply = await full.answer();
  expect(reply.error).toMatchObject({
    code: 'not-saved',
    message: expect.stringMatching(/^out.csv.journal: the file is larger/),
  });
  expect(await full.get('state')).toMatchObject({ next: reply.card, counts: { labelled: saved } });
  await expect.poll(async () => (await full.get('state')).tableProblem, PATIENCE).toMatch(/^out.csv: /);
  expect(await full.stop()).toBe(1);

  appendFileSync(path('out.csv.journal'), '{"type":"ans');
  const app = await startLabelling(folder, ARGS);
  await app.answer();
  await app.stop();
  expect(labelled(folder)).toHaveLength(saved + 1);
  expect(readFileSync(path('out.csv.journal'), 'utf8').trim().split('\n').map(JSON.parse).length).toBeGreaterThan(
    saved,
  );
});

it('refuses a second process, other pages, an unseen answer, and a journal that has gone', async () => {
  const { folder, path } = workspace({ 'pile.csv': pileCsv(50) });
  const app = await startLabelling(folder, ARGS);
  await expect(startLabelling(folder, ARGS)).rejects.toThrow(`process ${app.child.pid} is labelling into this file`);
  const add = { type: 'add', label: 'spam' };
  for (const origin of ['http://127.0.0.1:1', 'null', ''])
    expect((await app.send(add, origin)).error.code).toBe('bad-origin');
  expect((await app.send({ ...add, session: 'another' })).error.code).toBe('conflict');

  const { card } = await app.answer(['billing']);
  expect((await app.give(card, ['billing'])).counts.labelled).toBe(1);
  expect((await app.give(card, ['delivery'])).error.message).toContain('had the answer "billing" already');
  expect((await app.answer(['spam'])).error.message).toContain('no label "spam"');
  rmSync(path('out.csv.journal'));
  expect((await app.answer()).error.code).toBe('not-saved');
});

it('renames, merges and undoes, and keeps keys and answers when the data is sorted and grows', async () => {
  const { folder, path, run } = workspace({ 'pile.csv': pileCsv(50) });
  const app = await startLabelling(folder, ARGS);
  await app.send({ type: 'add', label: 'money' });
  const cards = [];
  for (const label of ['money', 'billing', 'delivery']) cards.push((await app.answer([label])).card);
  await app.send({ type: 'rename', from: 'delivery', to: 'post' });
  const merged = await app.send({ type: 'rename', from: 'billing', to: 'money' });
  expect(merged.labels).toEqual([
    { label: 'post', key: '1', rows: 1 },
    { label: 'money', key: '3', rows: 2 },
  ]);
  const { labels } = await app.send({ type: 'undo', entry: merged.undo.entry });
  expect(labels.map(({ label, key, rows }) => `${key} ${label} ${rows}`)).toEqual([
    '1 post 1',
    '2 billing 1',
    '3 money 1',
  ]);
  const last = await app.answer(['post']);
  expect((await app.send({ type: 'undo', entry: last.undo.entry })).next).toEqual(last.card);
  await app.stop();

  writeFileSync(
    path('pile.csv'),
    Papa.unparse(
      pileRows(80)
        .map(({ text }) => ({ text }))
        .reverse(),
    ),
  );
  const again = await startLabelling(folder, ARGS);
  expect((await again.get('state')).labels).toEqual(labels);
  await again.stop();
  expect(Object.fromEntries(labelled(folder).map(({ label, text }) => [label, text]))).toEqual({
    money: cards[0].text,
    billing: cards[1].text,
    post: cards[2].text,
  });
  writeFileSync(path('pile.csv'), 'text\nanother pile\n');
  expect(run(['label', ...ARGS]).stderr).toContain('the data lacks 3 texts that this journal has answers for');
});

it('brings texts back in their order, whenever the page last asked for the state', async () => {
  const app = await startLabelling(workspace({ 'pile.csv': pileCsv(50) }).folder, ARGS);
  const { card, next, undo, session, outlook } = await app.answer();
  expect(outlook.advice).toContain('after 9 more random texts');
  await app.send({ type: 'undo', entry: undo.entry });
  const late = await app.get(`state?${new URLSearchParams({ session, row: next.row, origin: next.origin })}`);
  expect([late.next, (await app.answer()).next]).toEqual([card, next]);
});

it('replaces neither a file of the user nor what they changed in its table', async () => {
  const { folder, path, run } = workspace({ 'pile.csv': pileCsv(20), 'mine.csv': 'text,label,learnOnly\na,b,true\n' });
  expect(run(['label', 'pile.csv', '-o', 'mine.csv']).stderr).toContain('mine.csv exists');
  expect(run(['label', 'pile.csv', '-o', 'pile.csv', '--force']).stderr).toContain('also an input');
  await (await startLabelling(folder, ARGS)).stop();
  const edited = readFileSync(path('out.csv'), 'utf8').replace(',,\n', ',billing,\n');
  writeFileSync(path('out.csv'), edited);
  const app = await startLabelling(folder, ARGS);
  await app.stop();
  expect(app.log()).toContain('That version is now out.edited-1.csv');
  expect(readFileSync(path('out.edited-1.csv'), 'utf8')).toBe(edited);
});

it('gives a text several labels, and offers each row of a small pile once, copies last', async () => {
  const lines =
    '{"id":12345678901234567890,"text":"one"}\n{"text":"two","labels":["a","b"]}\n{"text":"one"}\n{"text":"three"}\n{"text":" "}\n';
  const { folder, path } = workspace({ 'pile.jsonl': lines });
  const app = await startLabelling(folder, ['pile.jsonl', '-o', 'out.jsonl']);
  const replies = [];
  for (let count = 0; count < 3; count++)
    replies.push(await app.answer((await app.get('state')).next.text === 'one' ? ['b', 'a'] : []));
  expect(replies[2]).toMatchObject({
    card: { text: 'one', suggestions: ['b', 'a'] },
    command: expect.stringContaining('--multi-label'),
  });
  expect(replies[2].next).toBeUndefined();
  await app.stop();
  expect(
    readFileSync(path('out.jsonl'), 'utf8')
      .replace(/,"learnOnly":\w+/g, '')
      .trim()
      .split('\n'),
  ).toEqual([
    '{"id":12345678901234567890,"text":"one","labels":["b","a"]}',
    '{"text":"two","labels":["a","b"]}',
    '{"text":"one","labels":["b","a"]}',
    '{"text":"three","labels":[]}',
    '{"text":" ","labels":null}',
  ]);
});

it('reviews the suspects of an audit, remembers what was checked, and changes only what was corrected', async () => {
  const clean = pileRows(120).map(({ text, label }) => ({ body: text, queue: label }));
  const noisy = clean.map((row, at) => ([10, 20].includes(at) ? { ...row, queue: 'billing' } : row));
  const { folder, path } = workspace({ 'data.jsonl': jsonLines(noisy) });
  const args = ['data.jsonl', '-o', 'out.jsonl', '--review', '--method', 'multinomial'];
  const app = await startLabelling(folder, args);
  const { card, review } = await app.answer(['billing']);
  expect([card, review]).toMatchObject([
    { labels: ['billing'], suggestions: ['delivery'] },
    { suspects: 2, checked: 1 },
  ]);
  await app.stop();
  const again = await startLabelling(folder, args);
  expect((await again.answer(['delivery'])).next).toBeUndefined();
  await again.stop();
  const expected = clean.map((row) => (row.body === card.text ? { ...row, queue: 'billing' } : row));
  expect(readFileSync(path('out.jsonl'), 'utf8')).toBe(jsonLines(expected));
});
