// False and true alarms of `drift`, between random halves of a test part.
import { drift, train } from '../dist/index.js';
import { QUICK } from './support/cache.js';
import { rowsOf } from './support/inputs.js';
import { shuffled } from './support/random.js';
import { atLeast, atMost, heading, table, targets } from './support/tables.js';

const HALVES = QUICK ? 2 : 20;
/** The part of the training rows that the model does not see, so that a label can be tripled with new texts. */
const SPARE = 0.4;

/** Each corpus, and the one whose rows intrude on it. */
const CORPORA = {
  'suite/sms': 'suite/banking77',
  'suite/trec': 'suite/sms',
  'wide/agnews': 'wide/sst2',
  'wide/sst2': 'wide/agnews',
  'suite/banking77': 'suite/trec',
  'wide/hwu64': 'wide/sst2',
};

const withLabel = (rows, label) => rows.filter((row) => row.label === label);
const without = (rows, label) => rows.filter((row) => row.label !== label);

/** The commonest label that holds less than 30% of the rows, so that its share can be tripled. */
function labelToTriple(rows) {
  const labels = [...new Set(rows.map(({ label }) => label))];
  return labels
    .map((label) => ({ label, share: withLabel(rows, label).length / rows.length }))
    .filter(({ share }) => share < 0.3)
    .sort((a, b) => b.share - a.share)[0];
}

/**
 * The half with a label at three times its usual share. As many of the `spare` rows as there is room for take the place
 * of other labels' rows. Where there are too few, other rows are dropped. Copies would make the label's words look new.
 */
function tripled(half, { label, share }, spare) {
  const own = withLabel([...half, ...spare], label).slice(0, Math.round(3 * share * half.length));
  return [...own, ...without(half, label).slice(0, Math.round(own.length / (3 * share)) - own.length)];
}

/** How many of the random halves alarm once `change` has changed them, and the first terms of the first. */
async function alarmsOf(model, rows, change) {
  const found = [];
  for (let seed = 1; seed <= HALVES; seed++) {
    const order = shuffled(rows, seed);
    const [baseline, half] = [order.slice(0, rows.length >> 1), order.slice(rows.length >> 1)];
    found.push(await drift(model, change(half, seed), { baseline }));
  }
  const terms = found[0].newTerms.slice(0, 5).map(({ term }) => `\`${term}\``);
  return { alarms: found.filter(({ drifted }) => drifted).length, terms: terms.join(' ') };
}

const results = [];
for (const [name, other] of Object.entries(CORPORA)) {
  const [training, rows, foreign] = [`${name}.train`, `${name}.test`, `${other}.test`].map((part) =>
    rowsOf(`${part}.jsonl`),
  );
  const model = await train(training);
  const fifth = Math.round(rows.length / 10);
  const mix = (half, seed) => [...half.slice(fifth), ...shuffled(foreign, seed).slice(0, fifth)];
  const result = {
    ...{ name, other, size: rows.length >> 1, grown: labelToTriple(rows) },
    same: await alarmsOf(model, rows, (half) => half),
    mixed: await alarmsOf(model, rows, mix),
  };
  if (result.grown) {
    const spare = shuffled(training, 0);
    const smaller = await train(spare.splice(Math.round(SPARE * spare.length)));
    result.added = await alarmsOf(smaller, rows, (half, seed) => tripled(half, result.grown, shuffled(spare, seed)));
    result.dropped = await alarmsOf(model, rows, (half) => tripled(half, result.grown, []));
  }
  results.push(result);
}

heading(`Alarms of drift in ${HALVES} random halves`);
table(
  ['Corpus', 'Rows a half', 'Unchanged', 'A fifth from', 'Alarms', 'First terms'],
  results.map(({ name, size, same, other, mixed }) => [name, size, same.alarms, other, mixed.alarms, mixed.terms]),
);
const withGrown = results.filter(({ grown }) => grown);
table(
  ['Corpus', 'Label tripled', 'Its usual rows', 'By adding its rows', 'By dropping others', 'First terms'],
  withGrown.map(({ name, size, grown, added, dropped }) => [
    ...[name, grown.label, Math.round(grown.share * size)],
    ...[added.alarms, dropped.alarms, added.terms],
  ]),
);
const total = (kind) => results.reduce((sum, result) => sum + (result[kind]?.alarms ?? 0), 0);
targets(
  atMost('False alarms', total('same'), 1, String),
  atLeast('Alarms with a fifth from another corpus', total('mixed'), HALVES * results.length, String),
  atLeast("Alarms with a label's share tripled by adding rows", total('added'), HALVES * withGrown.length, String),
);
