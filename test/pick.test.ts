import { readFileSync, writeFileSync } from 'node:fs';
import Papa from 'papaparse';
import { expect, it } from 'vitest';
import { pick } from '../src/index.js';
import { fingerprintOf } from '../src/picking/draw.js';
import { workspace } from './support/command.js';
import { pileCsv, pileRows, tableAt, truthOf } from './support/label-app.js';

const unlabelled = (rows) => rows.map(({ text }) => ({ text }));

it('picks the rows between two labels, one of each set of near copies, and a random fifth', async () => {
  const rows = pileRows(400);
  const unclear = rows.slice(0, 160).map(({ text }) => `${text.split(' ')[0]}x invoice ${text.split(' ')[2]}x courier`);
  const copies = ['', 'RE: ', 'FW: '].map((start) => `${start}so was the invoice for my parcel sent out to us at all`);
  const examples = [
    ...rows.slice(0, 60),
    ...unlabelled(rows.slice(60)),
    ...[...unclear, ...copies].map((text) => ({ text })),
  ];
  const batch = await pick(examples, { count: 20 });
  expect(batch.map(({ learnOnly }) => learnOnly)).toEqual(batch.map((_, at) => at % 5 !== 0));
  for (const { index, id, text, suggested, learnOnly } of batch) {
    expect([examples[index], id, suggested === null]).toEqual([{ text }, String(index + 1), !learnOnly]);
    if (learnOnly) expect([...unclear, ...copies]).toContain(text);
  }
  const larger = await pick(examples, { count: 600 });
  expect(larger.filter(({ text, suggested }) => suggested !== null && copies.includes(text))).toHaveLength(1);
});

it.each(['auto', 'multinomial'])(
  'suggests by %s from the names of labels alone, also if the pile lacks one',
  async (method) => {
    const named = { invoice: 'billing', parcel: 'delivery' };
    const examples = unlabelled(pileRows(300)).filter(({ text }) => /invoice|parcel/.test(text));
    const batch = await pick(examples, { count: 20, method, labels: ['abuse', ...Object.keys(named)] });
    const picked = batch.filter(({ learnOnly }) => learnOnly);
    expect(picked.map(({ suggested }) => named[suggested])).toEqual(picked.map(({ text }) => truthOf(text)));
    expect(picked).toHaveLength(16);
  },
);

it('suggests nothing for a text in which the model knows nothing', async () => {
  const batch = await pick(unlabelled(pileRows(300)), { count: 20, labels: ['weather', 'alarm'] });
  expect(batch.filter(({ learnOnly }) => learnOnly).map(({ suggested }) => suggested)).toEqual(Array(16).fill(null));
});

it('draws the same random rows whatever the model has picked, in any order of the data', async () => {
  const rows = pileRows(500);
  const examples = unlabelled(rows);
  const drawn = [];
  for (let round = 0; round < 3; round++) {
    for (const { index, text, learnOnly } of await pick(examples, { count: 25, labels: ['billing', 'delivery'] })) {
      examples[index] = { ...rows[index], learnOnly };
      if (!learnOnly) drawn.push(text);
    }
  }
  const textsOf = async (seed) => (await pick(unlabelled(rows).reverse(), { count: 15, seed })).map(({ text }) => text);
  expect(await textsOf(0)).toEqual(drawn);
  expect(await textsOf(1)).not.toEqual(drawn);
});

it('takes one row from each cluster of unsure vectors', async () => {
  const texts = unlabelled(pileRows(250));
  const sure = [1, -1, 1, -1].map((side, at) => ({
    ...texts[at],
    label: side > 0 ? 'a' : 'b',
    vector: [side, 0, 0, 0, 0],
  }));
  // The first of the four clusters is the least sure, so margins alone would take all rows from it.
  const pile = texts.slice(4).map((row, at) => {
    const cluster = at < 25 ? 0 : at < 75 ? 1 + (at % 3) : undefined;
    return {
      ...row,
      vector: [cluster === undefined ? 3 : 0.0001 * at, ...[0, 1, 2, 3].map((axis) => Number(axis === cluster))],
    };
  });
  const batch = await pick([...sure, ...pile], { count: 5 });
  const clusters = batch.filter(({ learnOnly }) => learnOnly).map(({ index }) => pile[index - 4].vector.indexOf(1));
  expect(new Set(clusters).size).toBe(4);
});

it('names a text by a number that never changes, since journals hold it', () => {
  expect(['', 'a', ' my parcel 📦 '].map((text) => fingerprintOf({ text }))).toMatchInlineSnapshot(`
    [
      3900898630616493,
      1362351677647294,
      644567513266761,
    ]
  `);
});

it('goes from a pile through batches in a spreadsheet to a model, and never replaces a batch that has labels', () => {
  const { folder, path, run, output, json } = workspace({ 'pile.csv': pileCsv(300) });
  const batches = [];
  for (const name of ['one.csv', 'two.csv']) {
    const args = ['pick', 'pile.csv', ...batches, '--labels', 'billing,delivery', '--count', '30', '-o', name];
    if (batches.length === 0) output(args);
    output(args);
    expect(readFileSync(path(name), 'utf8')).toMatch(/^channel,text,id,suggested,learnOnly,label\n/);
    writeFileSync(path(name), Papa.unparse(tableAt(folder, name).map((row) => ({ ...row, label: truthOf(row.text) }))));
    batches.push(name);
  }
  expect(new Set(batches.flatMap((name) => tableAt(folder, name).map(({ id }) => id))).size).toBe(60);
  expect(json(['train', ...batches])).toMatchObject({ documents: 60, estimate: { documents: 12 } });
  expect(run(['pick', 'pile.csv', '-o', 'one.csv']).stderr).toContain('one.csv exists');
  expect(run(['pick', 'one.csv']).stderr).toContain('there is no text without a label');
});
