// The errors that name an option are raised here, and their advice is followed. Those that need Spark are in its tests.
import { describe, expect, it } from 'vitest';
import { calibrate, compare, crossValidate, evaluate, pick, train } from '../src/index.js';
import { read } from '../src/node.js';
import { jsonLines, workspace } from './support/command.js';
import { pileCsv, startLabelling, tableAt } from './support/label-app.js';
import { parquet } from './support/parquet.js';
import { rowsOf } from './support/reading.js';
import { startServer } from './support/server.js';
import { loadTiny } from './support/tiny-encoder.js';
import { workbook } from './support/workbook.js';

/**
 * Expects `run(given)` to fail with `problem`. Each remedy is a change to the options, which the error must name, and
 * the result that it gives. Every value that the error advises must be among the options that are tried.
 */
async function follow(run, given, problem, ...remedies) {
  const error = await run(given).then(
    () => expect.fail('there was no error'),
    (thrown) => thrown,
  );
  expect(error.message).toContain(problem);
  const tried = [given, ...remedies.map(([change]) => change)].flatMap(Object.entries).map(String);
  // A tiny encoder stands in for the one that is advised.
  const advised = error.remedies.filter(({ value }) => value !== undefined && !remedies[0][0].encoder);
  expect(tried).toEqual(expect.arrayContaining(advised.map(({ option, value }) => `${option},${value}`)));
  for (const [change, result] of remedies) {
    expect(error.remedies.map(({ option }) => option)).toContain(Object.keys(change)[0]);
    expect(await run({ ...given, ...change })).toEqual(result);
  }
}

const times = (length, item) => Array.from({ length }, (_, at) => item(at));
const OBJECTS = [
  { text: 'good film', label: 'pos' },
  { text: 'bad film', label: 'neg' },
];
const CSV = 'text,label\ngood film,pos\nbad film,neg\n';
const TWO = ['pos: good film', 'neg: bad film'];
const [FIRST, SECOND] = TWO;
const SHEET = [['text', 'label'], ...OBJECTS.map(Object.values)];
const story = (split, topic) =>
  `<REUTERS TOPICS="YES" LEWISSPLIT="${split}" NEWID="1"><TOPICS><D>${topic}</D></TOPICS><TEXT><BODY>up</BODY></TEXT></REUTERS>\n`;
const utf16 = (text) => Buffer.from(text, 'utf16le');
const having = (row) => expect.arrayContaining([row]);

// biome-ignore format: a case a line
const READING = [
  ['holds bytes', { 'a.parquet': parquet([{ text: Uint8Array.of(255, 254), note: 'good film', label: 'pos' }]) }, {}, [{ textColumn: 'note' }, [FIRST]]],
  ['holds the splits', { 'd/train.csv': CSV, 'd/test.csv': 'text\nother\n' }, {}, [{ split: 'train' }, TWO]],
  ['no split "dev" here. Pass', { 'd/train.csv': CSV, 'd/test.csv': CSV }, { split: 'dev' }, [{ split: 'test' }, TWO]],
  ['no split "dev" here. Leave', { 'd/a.csv': CSV }, { split: 'dev' }, [{ split: undefined }, TWO]],
  ['has no splits', { 'a.csv': CSV }, { split: 'dev' }, [{ split: undefined }, TWO]],
  ['in several parts', { 'a.json': JSON.stringify({ train: OBJECTS, test: [{ text: 'a' }] }) }, {}, [{ split: 'train' }, TWO]],
  ['no parts to choose', { 'a.json': JSON.stringify(OBJECTS) }, { split: 'dev' }, [{ split: undefined }, TWO]],
  ['ModApte', { 'a.sgm': story('TRAIN', 'a') + story('TEST', 'b') }, { split: 'dev' }, [{ split: 'train' }, ['a: up']], [{ split: 'test' }, ['b: up']]],
  ['both tables', { 'd/a/1.csv': CSV, 'd/a/2.txt': 'two' }, {}, [{ format: 'text' }, [`a: ${CSV}`, 'a: two']]],
  ['more after the array', { 'a.json': '["good film","pos"]\n["bad film","neg"]\n["fine film","pos"]\n' }, {}, [{ format: 'jsonl' }, [...TWO, 'pos: fine film']]],
  ['expected a JSON array', { 'a.json': CSV }, {}, [{ format: 'csv' }, TWO]],
  ['not one valid JSON object', { a: jsonLines(OBJECTS) }, { format: 'json' }, [{ format: 'jsonl' }, TWO]],
  ['must be a string', { 'a.jsonl': JSON.stringify({ content: OBJECTS }) }, {}, [{ format: 'json' }, TWO]],
  ['there is no "text" in this row', { 'a.jsonl': '{"text":"a","note":"b"}\n{"note":"c"}\n' }, {}, [{ textColumn: 'note' }, ['-: b', '-: c']], [{ skipBadRows: true }, ['-: a']]],
  ['has no text', { 'a.xml': '<r><t label="pos"><a>good film</a><b>x</b></t></r>' }, {}, [{ textColumn: 'a' }, [FIRST]]],
  ['there is no column', { 'a.csv': CSV }, { textColumn: 'body' }, [{ textColumn: '1' }, TWO]],
  ['several columns have', { 'a.csv': 'text,text,label\nx,good film,pos\n' }, { textColumn: 'text' }, [{ textColumn: '2' }, [FIRST]]],
  ['the text could be in', { 'a.csv': 'body,review,label\nx,good film,pos\n' }, {}, [{ textColumn: 'review' }, [FIRST]]],
  ['which takes several', { 'a.csv': `text,a,b,team\n${times(8, (at) => `text ${at},${at % 2},1,${['red', 'blue'][at % 2]}\n`).join('')}` }, {}, [{ labelColumn: 'a,b' }, having('a+b: text 1')]],
  ['16,384 columns', { 'a.csv': `text;label\ngood${','.repeat(2 ** 14)};pos\n` }, { delimiter: ',' }, [{ delimiter: ';' }, [expect.stringMatching(/^pos: good,+$/)]]],
  ['has 1 cell', { 'a.csv': `${CSV}odd\n` }, {}, [{ skipBadRows: true }, TWO]],
  ['without a byte-order mark', { 'a.csv': utf16(CSV) }, {}, [{ encoding: 'utf-16le' }, TWO]],
  ['not UTF-8 text. If the file', { 'a.csv': Buffer.from(`${CSV}café,pos\n`, 'latin1') }, {}, [{ encoding: 'windows-1252' }, [...TWO, 'pos: café']]],
  ['not SHIFT_JIS', { 'a.csv': Buffer.from(`${CSV}café,pos\n`, 'latin1') }, { encoding: 'shift_jis' }, [{ encoding: 'latin1' }, [...TWO, 'pos: café']]],
  ['must be a name such as', { 'a.csv': CSV }, { encoding: 'ansi' }, [{ encoding: 'utf-8' }, TWO]],
  ['does not look like a table', { a: 'one\ntwo\n' }, { textColumn: '1' }, [{ format: 'csv' }, ['-: one', '-: two']], [{ format: 'lines' }, ['-: one', '-: two']]],
  ['For a single mail', { 'a.mbox': 'Subject: Hi\n\nLunch?\n' }, {}, [{ format: 'mail' }, ['-: Hi\nLunch?']]],
  ['not an .xlsx workbook', { 'a.xlsx': CSV }, {}, [{ format: 'csv' }, TWO]],
  ['to read them all', { 'a.xlsx': workbook({ May: SHEET, June: SHEET }) }, {}, [{ sheet: 'May,June' }, [...TWO, ...TWO]]],
  ['there is no sheet', { 'a.xlsx': workbook({ May: SHEET }) }, { sheet: 'June' }, [{ sheet: 'May' }, TWO]],
  ['never closes', { 'a.csv': `${CSV}"odd,pos\n` }, {}, [{ quote: 'none' }, [...TWO, 'pos: "odd']]],
  ['does not close at the end', { 'a.csv': `${CSV}"odd,pos\n5" nail,neg\n` }, {}, [{ quote: 'none' }, [...TWO, 'pos: "odd', 'neg: 5" nail']]],
  ['after its closing quote', { 'a.csv': `${CSV}"odd" one,pos\n` }, {}, [{ quote: 'none' }, [...TWO, 'pos: "odd" one']]],
  ['in single quotes', { 'a.csv': `${CSV}'odd, one',pos\n` }, {}, [{ quote: "'" }, [...TWO, 'pos: odd, one']]],
  ['may hold tabs', { 'a.tsv': 'text\tlabel\n"a\tb"\tpos\n' }, { quote: 'none' }, [{ quote: '"' }, ['pos: a\tb']]],
  ['most labels hold a comma', { a: '__label__a,b c\n' }, {}, [{ delimiter: ',' }, ['a: b c']], [{ labelSeparator: ',' }, ['a+b: c']], [{ exactLabels: true }, ['a,b: c']]],
  ['look like several joined', { 'a.csv': `${CSV}odd,pos;new\n` }, {}, [{ labelSeparator: ';' }, having('pos+new: odd')], [{ exactLabels: true }, having('pos;new: odd')]],
  ['stand for a missing label', { 'a.csv': `${CSV}odd,NA\n` }, {}, [{ excludeLabels: 'NA' }, having('-: odd')], [{ exactLabels: true }, having('NA: odd')]],
  ["this row's cell is empty", { 'a.csv': `${CSV}both,pos;neg\nodd,\n` }, {}, [{ blank: 'unlabelled' }, having('-: odd')], [{ blank: 'none' }, having(': odd')]],
  ['either 1 or empty', { 'a.csv': 'text,a,b\none,1,\ntwo,0,1\n' }, {}, [{ blank: 'none' }, ['a: one', 'b: two']], [{ blank: 'unlabelled' }, ['a+?b: one', 'b: two']]],
  ['where 0 or 1 belongs', { 'a.csv': `text,a,b,c\n${'one,1,0,0\ntwo,0,1,1\n'.repeat(6)}odd,1,0,maybe\n` }, {}, [{ labelColumn: 'a,b' }, having('a: odd')]],
  ['the first rows do not have', { 'a.jsonl': `${'{"text":"a","cats":{"a":0}}\n'.repeat(2000)}{"text":"b","cats":{"b":1}}\n` }, {}, [{ labelNames: 'a,b' }, having('b+?a: b')]],
  ['labels by position', { 'a.jsonl': '{"text":"a","labels":[0,0,1]}\n' }, { labelNames: 'x,y' }, [{ labelNames: 'x,y,z' }, ['z: a']]],
  ['has no name', { 'a.csv': 'text,label\na,2\n' }, { labelNames: 'x,y' }, [{ labelNames: 'x,y,z' }, ['z: a']]],
  ['come again', { 'a.csv': `text,label\n${times(50, (at) => `text ${at % 40},${at < 40 ? 'a' : 'b'}\n`).join('')}` }, {}, [{ repeats: 'merge' }, having('a+b: text 0')], [{ repeats: 'keep' }, having('b: text 0')]],
  ['1,000 characters', { 'a.csv': `text,label,team\ngood film,${'x'.repeat(1001)},pos\n` }, {}, [{ labelColumn: 'team' }, [FIRST]]],
];

describe('reading', () => {
  it.each(READING.map((parts) => [parts[0], parts]))('%s', async (_, [problem, files, given, ...remedies]) => {
    const input = workspace(files).path(Object.keys(files)[0].split('/')[0]);
    await follow((options) => rowsOf(input, options), given, problem, ...remedies);
  });

  it.each([
    ['of labels, but there are', 'text,k\ngood film,x\nbad film,y\n', 'k,label\ny,neg\n', 'k'],
    ['both files share', 'id,text,k\n1,good film,x\n2,bad film,y\n', 'id,k,label\n7,y,neg\n', 'k'],
  ])('labels in another file: %s', async (problem, texts, labels, idColumn) => {
    const { path } = workspace({ 'a.csv': texts, 'b.csv': labels });
    const run = (options) => rowsOf(path('a.csv'), { labelsFrom: path('b.csv'), ...options });
    await follow(run, {}, problem, [{ idColumn }, ['-: good film', SECOND]]);
  });

  it('labels for whole files', async () => {
    const { path } = workspace({ a: 'good film\n' });
    const [pos, neg] = ['pos', 'neg'].map((label) => `${label}=${path('a')}`);
    const run = (options) => rowsOf([], options);
    await follow(run, {}, 'name the data', [{ as: [pos] }, [FIRST]]);
    await follow(run, { as: [pos, neg] }, 'Give it one label', [{ as: [pos] }, [FIRST]]);
  });
});

const ROWS = times(12, (at) => ({
  text: `${at % 2 ? 'good fine' : 'bad poor'} w${at} v${at} u${at}`,
  label: at % 2 ? 'pos' : 'neg',
  fields: { n: `${at + 1}`, one: 'x' },
}));
const LABELS = ['neg', 'pos'];
const PILE = ROWS.map(({ text }) => ({ text }));
const COUNTS = { method: 'multinomial' };
const encoder = await loadTiny();
const labelsFrom = (examples) => async (options) => (await train(examples, options)).labels;
const scoredBy = (examples) => async (options) =>
  (await crossValidate(examples, { ...COUNTS, ...options })).results[0].documents;
const OPEN = await train(ROWS, COUNTS);

describe('training', () => {
  // biome-ignore format: a case a line
  const CASES = [
    ['must be', ROWS, { alpha: -1 }, [{ alpha: 1 }, LABELS]],
    ['must be a model', ROWS, { like: {} }, [{ like: OPEN }, LABELS]],
    ['stem', ROWS, { ...COUNTS, stem: 'elvish' }, [{ stem: 'english' }, LABELS]],
    ['stopWords', ROWS, { ...COUNTS, stopWords: 'elvish' }, [{ stopWords: 'english' }, LABELS]],
    ['which the data lacks', ROWS, { ...COUNTS, labels: 'a,b' }, [{ labels: 'neg,pos' }, LABELS]],
    ['have no terms', ROWS, { ...COUNTS, tokenPattern: 'zzz' }, [{ tokenPattern: undefined }, LABELS]],
    ['is left after', ROWS, { ...COUNTS, minCount: 99 }, [{ minCount: 2 }, LABELS]],
    ['Turn one on', ROWS, { ...COUNTS, ngrams: 0 }, [{ chars: '2-3' }, LABELS]],
    ['is a variant of', ROWS, { vocabulary: 'per-label' }, [COUNTS, LABELS]],
    ['counts each row once', ROWS, { ...COUNTS, weightColumn: 'n' }, [{ method: 'auto' }, LABELS], [{ method: 'svm' }, LABELS]],
    ['no row has a value in', ROWS, { weightColumn: 'weight' }, [{ weightColumn: 'n' }, LABELS]],
    ['in one group', ROWS, { groupColumn: 'one' }, [{ groupColumn: 'n' }, LABELS]],
    ['is too small', ROWS, { maxSize: 10 }, [{ maxSize: 100_000 }, LABELS]],
    ['but the labels are', ROWS, { recall: 'other=0.5' }, [{ recall: 'pos=0.5' }, LABELS]],
    ['Fill it in', [...ROWS, { text: 'odd', labels: [], unjudged: ['pos'] }], COUNTS, [{ method: 'auto' }, LABELS]],
    ['fill them in', [...ROWS, { text: 'odd', labels: [], unjudged: ['pos'] }], { ...COUNTS, calibrate: true }, [{ method: 'auto' }, LABELS]],
    ['To learn from the names', PILE, { labels: 'neg,pos' }, [{ encoder }, LABELS]],
    ['needs an encoder', ROWS, { describe: 'pos=praise' }, [{ encoder }, LABELS]],
    ['takes the place of', ROWS, { encoder, vectorColumn: 'v' }, [{ vectorColumn: undefined }, LABELS]],
    ['must name at least two', PILE, { encoder, labels: 'pos' }, [{ labels: 'neg,pos' }, LABELS]],
    ['only one label a text', PILE, { encoder, labels: 'neg,pos', multiLabel: true }, [{ multiLabel: undefined }, LABELS]],
    ['nothing can measure', PILE, { encoder, labels: 'neg,pos', precision: 0.9 }, [{ precision: undefined }, LABELS]],
    ['would mean little', PILE, { encoder, labels: '1,2' }, [{ describe: '1=what it means' }, ['1', '2']]],
    ['but the labels are', ROWS, { encoder, describe: 'other=praise' }, [{ describe: 'pos=praise' }, LABELS]],
    ['there are none', ROWS, { encoder, distill: true }, [{ distill: undefined }, LABELS]],
  ];

  it.each(CASES.map((parts) => [parts[0], parts]))('%s', async (_, [problem, examples, given, ...remedies]) => {
    await follow(labelsFrom(examples), given, problem, ...remedies);
  });

  // biome-ignore format: a case a line
  it.each([
    ['no labels in', { a: 'Good one of them\nPoor one of those\n' }, [{ format: 'labelled-lines' }, ['Good', 'Poor']]],
    ['characters in one label', { 'a.csv': `text,label,mood\ngood film,${'x'.repeat(1001)},pos\nbad film,y,neg\n` }, [{ labelColumn: 'mood' }, LABELS]],
    ['have no terms', { 'a.csv': 'text,note,label\n!,good film,pos\n?,bad film,neg\n' }, [{ textColumn: 'note' }, LABELS]],
    ['no column clearly holds the labels', { 'a.csv': 'text,a,b\ngood film,pos,x\nbad film,neg,y\n' }, [{ labelColumn: 'a' }, LABELS]],
  ].map((parts) => [parts[0], parts]))('%s', async (_, [problem, files, ...remedies]) => {
    const path = workspace(files).path(Object.keys(files)[0]);
    await follow(async (options) => (await train(read(path, options), COUNTS)).labels, {}, problem, ...remedies);
  });

  it('a model that cannot do what is asked is trained again', async () => {
    const trained = (use) => async (options) => use(await train(ROWS, options));
    const learning = (example) =>
      trained((model) => {
        model.learn(example);
        return model.describe().documents;
      });
    await follow(learning(ROWS[0]), { method: 'svm' }, 'is final', [COUNTS, 13]);
    await follow(learning({ text: 'a', labels: LABELS }), COUNTS, 'one label a document', [{ multiLabel: true }, 13]);
    const familiarity = trained((model) => typeof model.predict('good', { familiarity: true }).familiarity);
    await follow(familiarity, COUNTS, 'cannot tell familiarity', [{ calibrate: true }, 'number']);
    const many = await train(ROWS, { ...COUNTS, multiLabel: true });
    const compared = trained(async (model) => (await compare(model, many, ROWS)).new.documents);
    await follow(compared, COUNTS, 'do not compare', [{ multiLabel: true }, 12]);
    const others = [...ROWS, ...times(6, (at) => ({ text: `odd x${at} y${at}`, label: 'other' }))];
    const fresh = others.map((row) => ({ ...row, text: `${row.text} good bad` }));
    const calibrated = async (options) =>
      (await calibrate(await train(others, options), fresh, { outside: 'other' })).labels;
    await follow(calibrated, {}, 'has learned "other"', [{ outside: 'other' }, LABELS]);
  });
});

describe('evaluation', () => {
  // biome-ignore format: a case a line
  const CASES = [
    ['not both', { folds: 2, holdout: 0.5 }, [{ holdout: undefined }, 12], [{ folds: undefined }, 6]],
    ['Give one of the two', { ordered: true, groupColumn: 'n' }, [{ ordered: undefined }, 12], [{ groupColumn: undefined }, 12]],
    ['folds are more than', { folds: 20 }, [{ folds: 12 }, 12]],
    ['leaves nothing to', { holdout: 0.01 }, [{ holdout: 0.5 }, 6], [{ folds: 2, holdout: undefined }, 12]],
    ['no row has a value in', { orderColumn: 'day', holdout: 0.5 }, [{ orderColumn: 'n' }, 6]],
    ['a single text to train on', { calibrate: true, ordered: true, holdout: 0.9 }, [{ holdout: 0.5 }, 6]],
    ['only `train` takes', { method: 'auto', encoder, distill: true, folds: 2 }, [{ distill: undefined }, 12]],
  ];

  it.each(CASES.map((parts) => [parts[0], parts]))('%s', async (_, [problem, given, ...remedies]) => {
    await follow(scoredBy(ROWS), given, problem, ...remedies);
  });

  it("of data without the model's labels", async () => {
    const outside = async (options) =>
      (await evaluate(OPEN, [{ text: 'a', label: 'other' }], options)).outside.documents;
    await follow(outside, {}, "none of the data's labels", [{ outside: 'other' }, 1]);
    await follow(outside, { labels: 'pos' }, 'no row has any of', [{ outside: 'other' }, 1]);
    const compared = async (options) => (await compare(OPEN, OPEN, ROWS.slice(0, 1), options)).new.documents;
    await follow(compared, { labels: 'pos' }, 'no row has any of', [{ labels: 'neg' }, 1]);
  });

  it('of too many slices', async () => {
    const rows = times(1001, (at) => ({ ...ROWS[0], fields: { day: `${at}`, year: `${at >> 9}` } }));
    const slices = async (options) => (await evaluate(OPEN, rows, options)).by.length;
    await follow(slices, { by: 'day' }, 'a coarser column', [{ by: 'year' }, 2]);
    await follow(slices, { by: 'month' }, 'no row has a value in', [{ by: 'year' }, 2]);
  });
});

it('picks rows afresh under a new label column', async () => {
  const path = workspace({ 'a.csv': CSV }).path('a.csv');
  const picked = async (options) => (await pick(read(path, options))).length;
  await follow(picked, {}, 'no text without a label', [{ labelColumn: 'new' }, 2]);
});

describe('the command', () => {
  const FILES = {
    m: OPEN.toBytes(),
    'a.jsonl': jsonLines(ROWS),
    'b.jsonl': jsonLines(ROWS.map((row) => ({ ...row, text: `${row.text} more` }))),
    'late.jsonl': `${'{"text":"good"}\n'.repeat(2000)}{"text":"bad","late":1}\n`,
    'best.csv': 'text,best\ngood,1\n',
    'wide.csv': 'text,label\ngood,best\nbad,worst\n',
    'three.csv': 'id,first,second,third\n1,a,a,b\n2,b,b,b\n',
    'twice.csv': 'label,pred,prediction\na,a,b\nb,b,b\n',
    'vectors.jsonl': jsonLines(ROWS.map((row, at) => ({ ...row, v: [at % 2, 1 - (at % 2)] }))),
    'pile.jsonl': jsonLines(PILE.map(({ text }, at) => ({ text: `${text} more`, v: [at % 2, 1 - (at % 2)] }))),
    'gpt/config.json': '{"model_type":"gpt2"}',
    'splits/train.jsonl': jsonLines(ROWS),
    'splits/test.jsonl': jsonLines(ROWS),
    'answers/notes.txt': 'mine',
    'pairs.txt': 'very good,very good\nso so,so so\n',
  };
  const CURVE = 'curve a.jsonl --method multinomial --json';
  const SPARK = 'spark train --method multinomial --dry-run';
  const RIGHT = '"accuracy":1';

  // biome-ignore format: a case a line
  it.each([
    ['predict m late.jsonl --to csv', '--to jsonl', 'predict m late.jsonl --to jsonl', '"late":1,"predicted":"neg"'],
    ['predict m best.csv', '--prefix new_', 'predict m best.csv --prefix new_', '"new_best":"pos"'],
    ['predict m a.jsonl --min-probability 0.5', 'needs --label', 'predict m a.jsonl --min-probability 0.5 --label pos', 'good fine'],
    ['predict m a.jsonl --text good', 'either --text or files', 'predict m --text good', '"pos"'],
    ['predict m good+fine', 'pass it as --text', 'predict m --text good+fine', '"pos"'],
    ['predict m a.jsonl -o best.csv', '--force', 'predict m a.jsonl -o best.csv --force', ''],
    ['train a.jsonl --method multinomial --require accuracy>0', 'Add --calibrate', 'train a.jsonl --method multinomial --require accuracy>0 --calibrate --json', '"estimate"'],
    ['train a.jsonl --method multinomial --predictions p.csv', 'Add --calibrate', 'train a.jsonl --method multinomial --predictions p.csv --calibrate --json', '"estimate"'],
    ['label vectors.jsonl -o out.jsonl --distill', 'pass --distill to train', 'train vectors.jsonl pile.jsonl --vector-column v --distill --json', '"estimate"'],
    ['train vectors.jsonl --encoder gpt', 'pass --vector-column', 'train vectors.jsonl --vector-column v --json', RIGHT],
    ['predict m a.jsonl --wide --to labels', 'Pass --to csv', 'predict m a.jsonl --wide --to csv', ',neg,pos'],
    ['test m a.jsonl --require accuracy', "--require 'accuracy>=0.9'", 'test m a.jsonl --require accuracy>=0.9 --json', RIGHT],
    ['score three.csv', '--predicted-column', 'score three.csv --predicted-column second --label-column first --json', RIGHT],
    ['score three.csv --predicted-column second', '--label-column', 'score three.csv --predicted-column second --label-column first --json', RIGHT],
    ['score three.csv three.csv', '--label-column', 'score three.csv three.csv --label-column first --predicted-column second --json', RIGHT],
    ['score twice.csv', 'Choose with --predicted-column', 'score twice.csv --predicted-column pred --json', RIGHT],
    ['score twice.csv --predicted-column guess', 'a name or a number', 'score twice.csv --predicted-column 2 --json', RIGHT],
    ['score pairs.txt --format lines', '--format csv', 'score pairs.txt --format csv --json', RIGHT],
    [`${CURVE} --test a.jsonl`, 'leave out --test', CURVE, RIGHT],
    [`${CURVE} --test b.jsonl --folds 2`, 'leave out --folds', `${CURVE} --test b.jsonl`, RIGHT],
    [`${CURVE} --by mi`, 'use --select', `${CURVE} --select mi:4`, RIGHT],
    [`${CURVE} --over features --select mi:4`, 'Use --by and --at', `${CURVE} --over features --by mi --at 4`, RIGHT],
    ['spark train a.jsonl --dry-run', '--method multinomial', `${SPARK} a.jsonl`, 'summarise'],
    [`${SPARK} hdfs:///rows`, '--format jsonl', `${SPARK} hdfs:///rows --format jsonl`, 'USING text'],
    [`${SPARK} splits/train.jsonl --split train`, 'Name the folder', `${SPARK} splits --split train`, 'splits/train.jsonl'],
    [`${SPARK} hdfs:///rows --format jsonl --split train`, "the split's own folder", `${SPARK} hdfs:///rows/train --format jsonl`, 'rows/train'],
    ['spark predict m a.jsonl -o answers --overwrite --dry-run', 'pass --force', 'spark predict m a.jsonl -o answers --force --dry-run', 'answers'],
    [`${SPARK} a.jsonl --master yarn --conf spark.master=local`, 'Give one of them', `${SPARK} a.jsonl --master yarn`, '--master yarn'],
  ])('%s', (refused, advice, mended, printed) => {
    const { run, output } = workspace(FILES);
    const wordsOf = (line) => line.split(' ').map((word) => word.replace('+', ' '));
    expect(run(wordsOf(refused))).toMatchObject({ status: expect.toBeOneOf([1, 2]), stderr: expect.stringContaining(advice) });
    expect(output(wordsOf(mended)).replaceAll('": ', '":')).toContain(printed);
  });

  it('renames a label that is also the name of an answer', () => {
    const { run, output } = workspace(FILES);
    const training = ['train', 'wide.csv', '--method', 'multinomial', '--multi-label', '-o', 'wide'];
    const predicting = ['predict', 'wide', '--text', 'good', '--wide'];
    output(training);
    output([...training, .../--rename \w+=\w+/.exec(run(predicting).stderr)[0].split(' ')]);
    expect(output(predicting)).toContain('"best_label":1');
  });
});

it('the server takes more texts with a higher --max-batch', async () => {
  const path = workspace({ m: OPEN.toBytes() }).path('m');
  async function answerWith(most) {
    const { url } = await startServer(path, '--max-batch', most);
    return (await fetch(`${url}/predict`, { method: 'POST', body: '{"texts":["good","bad"]}' })).text();
  }
  expect(await answerWith('1')).toContain('raise --max-batch');
  expect(await answerWith('2')).toMatch(/"predicted":"pos".*"predicted":"neg"/);
});

describe('label', () => {
  const FILES = { 'a.csv': `text,label\n${ROWS.map(({ text, label }) => `${text},${label}\n`).join('')}` };

  it.each([
    ['', 'Pass --review', '--review', { review: { checked: 0 } }],
    ['--top 5', 'needs --review', '--top 5 --review', { review: { checked: 0 } }],
    ['', '--label-column the name of a new column', '--label-column fresh', { counts: { labelled: 0 } }],
  ])('%s: %s', async (refused, advice, mended, state) => {
    const { folder } = workspace(FILES);
    const start = (flags) => startLabelling(folder, `a.csv -o out.csv ${flags}`.trim().split(' '));
    await expect(start(refused)).rejects.toThrow(advice);
    expect(await (await start(mended)).get('state')).toMatchObject(state);
  });

  it('goes on with other texts only by force, and keeps the earlier answers in its journal', async () => {
    const { folder } = workspace({ 'pile.csv': pileCsv(20) });
    const start = (flags) => startLabelling(folder, `pile.csv -o out.csv --labels a,b ${flags}`.split(' '));
    const first = await start('--text-column text');
    const { card } = await first.answer(['a']);
    await first.stop();
    await expect(start('--text-column channel')).rejects.toThrow(/--text-column as before.*With --force/);
    const labelledWith = async (flags) => {
      await (await start(flags)).stop();
      return tableAt(folder, 'out.csv').flatMap(({ text, label }) => (label === '' ? [] : text));
    };
    expect(await labelledWith('--text-column channel --force')).toEqual([]);
    expect(await labelledWith('--text-column text')).toEqual([card.text]);
  });
});
