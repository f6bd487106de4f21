// False and true alarms of `drift`, between random halves of a test part.
import { drift, train } from '../dist/index.js';
import { QUICK } from './support/cache.js';
import { rowsOf } from './support/inputs.js';
import { shuffled } from './support/random.js';
import { atLeast, atMost, heading, table, targets } from './support/tables.js';

const HALVES = QUICK ? 2 : 20;

/** Each corpus, and the one whose rows intrude on it. */
const CORPORA = {
  'suite/sms': 'suite/banking77',
  'suite/trec': 'suite/sms',
  'wide/agnews': 'wide/sst2',
  'wide/sst2': 'wide/agnews',
  'suite/banking77': 'suite/trec',
};

/** The commonest label that holds at most a quarter of the rows, so that its share can be tripled. */
function labelToTriple(rows) {
  const sizes = new Map();
  for (const { label } of rows) sizes.set(label, (sizes.get(label) ?? 0) + 1);
  return [...sizes].filter(([, size]) => size <= rows.length / 4 + 30).sort((a, b) => b[1] - a[1])[0];
}

/** Drops other rows until the label's share is three times its `usual` one. Copies would make its words look new. */
function tripled(rows, label, usual) {
  const own = rows.filter((row) => row.label === label);
  return [
    ...own,
    ...rows.filter((row) => row.label !== label).slice(0, Math.round(own.length / (3 * usual)) - own.length),
  ];
}

heading('Drift');
const results = [];
for (const [name, other] of Object.entries(CORPORA)) {
  const model = await train(rowsOf(`${name}.train.jsonl`));
  const [rows, foreign] = [rowsOf(`${name}.test.jsonl`), rowsOf(`${other}.test.jsonl`)];
  const [label, size] = labelToTriple(rows) ?? [];
  const alarms = { same: 0, mixed: 0, skewed: 0 };
  const terms = {};
  for (let seed = 1; seed <= HALVES; seed++) {
    const order = shuffled(rows, seed);
    const [baseline, half] = [order.slice(0, rows.length >> 1), order.slice(rows.length >> 1)];
    const fifth = Math.round(half.length / 5);
    const mixed = [...half.slice(fifth), ...shuffled(foreign, seed).slice(0, fifth)];
    const periods = { same: half, mixed, ...(label && { skewed: tripled(half, label, size / rows.length) }) };
    for (const [kind, period] of Object.entries(periods)) {
      const { drifted, newTerms } = await drift(model, period, { baseline });
      if (drifted) alarms[kind]++;
      terms[kind] ??= newTerms
        .slice(0, 5)
        .map(({ term }) => `\`${term}\``)
        .join(' ');
    }
  }
  results.push({ name, other, half: rows.length >> 1, label, alarms, terms });
}
table(
  [
    'Corpus',
    'Rows a half',
    'False alarms',
    'A fifth from',
    'Alarms',
    'First terms',
    'Label tripled',
    'Alarms',
    'First terms',
  ],
  results.map(({ name, other, half, label, alarms, terms }) => [
    ...[name, half, alarms.same, other, alarms.mixed, terms.mixed],
    ...(label ? [label, alarms.skewed, terms.skewed] : ['none is small enough', '', '']),
  ]),
);
const total = (kind) => results.reduce((sum, { alarms }) => sum + alarms[kind], 0);
targets(
  atMost('False alarms', total('same'), 1, String),
  atLeast('Alarms with a fifth from another corpus', total('mixed'), HALVES * results.length, String),
  atLeast(
    "Alarms with a label's share tripled",
    total('skewed'),
    HALVES * results.filter(({ label }) => label).length,
    String,
  ),
);
