import { expect, it } from 'vitest';
import { RepeatSample } from '../formats/labels/long-form.js';
import { outputSchema, planInput, rowType } from './planning.js';

const VARIABLE = `\${user.name}`;
const TASK = { kind: 'train', reading: { settings: {}, needs: { labels: 'required' } } };

function plan(type, ...rows) {
  const [records, lines] = [rows.map((row) => JSON.stringify(row)), rows.map((_, at) => at + 1)];
  return planInput([{ about: JSON.stringify([type, '0']), file: 'a.parquet', pathColumns: [], records, lines }], TASK);
}

it('refuses Parquet columns that Spark would hand on changed', async () => {
  const row = { text: 'Z29vZA==', label: 'a' };
  await expect(plan('struct<text:binary,label:string>', row)).rejects.toThrow(/"text" holds bytes/);
  await expect(plan(`struct<text:string,label:string,by ${VARIABLE}:int>`, row)).rejects.toThrow(/for a variable/);
  expect(() => outputSchema(['struct<text:string>'], { prefix: VARIABLE })).toThrow(/for a variable/);
});

it('splits joined labels as a local run does, and stops at rows that one would merge', async () => {
  const rows = Array.from({ length: 30 }, (_, at) => ({
    text: `text ${at}`,
    label: ['a', 'b', 'c', 'a|b', 'b|c'][at % 5],
  }));
  expect(JSON.parse((await plan('struct<value:string>', ...rows))[0])[0].labelSeparator).toBe('|');
  const long = rows.flatMap(({ text }, at) => ['a', 'bc'[at % 2]].map((label) => ({ text, label })));
  await expect(plan('struct<value:string>', ...long)).rejects.toThrow('`repeats: "keep"`');
});

it.each([
  [30_000, true],
  [1500, false],
])('adds up the samples of partitions, where %i of 30,000 texts come again in another', async (repeated, isAsked) => {
  const [schema] = JSON.parse((await plan('struct<value:string>', { text: 'a', label: 'a' }))[0]);
  const total = new RepeatSample({ isPart: true });
  for (const [label, length] of Object.entries({ a: 30_000, b: repeated })) {
    const records = Array.from({ length }, (_, at) => JSON.stringify({ text: `text ${at}`, label }));
    const part = new RepeatSample({ isPart: true, seed: label });
    await part.addSome({ kind: 'records', schema, records, lines: [], layout: {}, file: label, firstRow: 1 });
    total.merge(JSON.parse(JSON.stringify(part.total)));
  }
  if (isAsked) expect(() => total.check()).toThrow('many texts come again');
  else expect(() => total.check()).not.toThrow();
});

it("gives label names, partitions and the answer's columns their types", () => {
  const own = 'struct<a b:struct<label:int,x:decimal(5,2)>,label:array<bigint>,year:int>';
  const type = rowType(own, ['year', 'code'], { classLabels: { label: ['x'] } });
  expect(type).toBe('struct<a b:struct<label:int,x:decimal(5,2)>,label:array<string>,year:int,code:string>');
  expect(outputSchema([type], { familiarity: true, wideLabels: ['x'] })).toMatch(/`familiarity`:double,`x`:int>$/);
});

it('refuses to write inputs with different columns as one Parquet output', () => {
  expect(() => outputSchema(['struct<a:int>', 'struct<b:int>'], {})).toThrow(/differ in their columns/);
});
