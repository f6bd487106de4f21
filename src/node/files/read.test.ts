import { symlinkSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { jsonLines, workspace } from '../../../test/support/command.js';
import { collect } from '../../../test/support/streams.js';
import { workbook } from '../../../test/support/workbook.js';
import { read } from './read.js';
import { readTable } from './read-table.js';

/** The examples and notes of one file, with its folder left out of every message. */
async function readOne(name, content, options = {}) {
  const { path, folder } = workspace({ [name]: content });
  const short = (message) => message.replaceAll(`${folder}/`, '');
  const notes = [];
  const source = read(path(name), { ...options, onNote: ({ message }) => notes.push(short(message)) });
  const examples = await collect(source).catch((error) =>
    Promise.reject(Object.assign(error, { message: short(error.message) })),
  );
  return { examples, notes, pairs: examples.map(({ label, labels, text }) => [labels ?? label, text]) };
}

const BODY = 'ham,see you at lunch\nspam,win a free prize\nham,call me when you land\nspam,claim your cash now\n';

describe('finding the columns', () => {
  it('goes by name, puts a subject in front, and keeps the rest as fields', async () => {
    const { examples, notes } = await readOne('a.csv', 'ID, Body ,Subject,QUEUE,__proto__\n7,It broke,Help, bugs ,x\n');
    expect(JSON.stringify(examples)).toBe(
      '[{"id":"7","text":"Help\\nIt broke","label":"bugs","fields":{"__proto__":"x"}}]',
    );
    expect(notes).toEqual(['a.csv: text from "Subject" and "Body", labels from "QUEUE"']);
  });

  it.each([
    ['no header', BODY, 4],
    ['unknown names', `v1,v2\n${BODY}`, 4],
    ['unknown names and a rare label', `v1,v2\n${BODY}other,the only one of its kind\n`, 5],
    ['a label that is a known name', BODY.replaceAll('ham', 'comment'), 4],
    ['a description above the header', `Description,An export\nlabel,text\n${BODY}`, 4],
  ])('goes by content with %s', async (_, content, count) => {
    const { examples } = await readOne('a.csv', content);
    expect([examples.length, examples[0].text, examples[1].label]).toEqual([count, 'see you at lunch', 'spam']);
  });

  it('obeys `header` and `noHeader`', async () => {
    expect((await readOne('a.csv', BODY, { header: true })).examples).toHaveLength(3);
    expect((await readOne('a.csv', `label,text\n${BODY}`, { header: false, textColumn: 2 })).examples).toHaveLength(5);
  });

  it('prefers a semicolon to a comma that every text happens to have', async () => {
    expect((await readOne('a.csv', BODY.replaceAll(',', ';well, '))).pairs[0]).toEqual([
      'ham',
      'well, see you at lunch',
    ]);
  });

  it('splits labels, and takes an empty cell as a negative if it is told to', async () => {
    const { pairs } = await readOne('a.csv', 'text,tags\na,x| y|x\nb,\n', { labelSeparator: '|', blank: 'none' });
    expect(pairs).toEqual([
      [['x', 'y'], 'a'],
      [[], 'b'],
    ]);
  });

  it.each([
    [`['a', "b's"]`, ['a', "b's"]],
    ["['a' 'b']", ['a', 'b']],
    ['[0 12]', ['0', '12']],
    [' ["a", "b"]', ['a', 'b']],
    ['[not a list]', '[not a list]'],
  ])('reads the label cell %s', async (cell, labels) => {
    const { pairs } = await readOne('a.csv', `text,label\nhello,"${cell.replaceAll('"', '""')}"\n`);
    expect(pairs).toEqual([[labels, 'hello']]);
  });

  it('reads rows of JSON that mix label and labels, and keeps the digits of an id', async () => {
    const rows =
      '{"id":9007199254740993,"text":"a","label":1}\n{"text":null,"labels":[],"fields":{"from":"me"}}\n{"text":"c"}';
    expect((await readOne('a.jsonl', rows)).examples).toEqual([
      { id: '9007199254740993', text: 'a', labels: ['1'] },
      { id: '2', text: '', labels: [], fields: { from: 'me' } },
      { id: '3', text: 'c' },
    ]);
  });

  it('takes column names for XML', async () => {
    const xml = '<a><row kind="x"><note>one</note><text>no</text></row></a>';
    expect((await readOne('a.xml', xml, { textColumn: 'note', labelColumn: 'Kind' })).pairs).toEqual([['x', 'one']]);
  });

  it('takes text in unnamed columns as part of the text', async () => {
    const content = `label,text,,\n${BODY}ham,well,then,go\n`;
    expect((await readOne('a.csv', content)).pairs[4]).toEqual(['ham', 'well,then,go']);
    expect((await readOne('a.csv', content, { textColumn: '2,3,4' })).pairs[4]).toEqual(['ham', 'well\nthen\ngo']);
  });
});

describe('quotes in a tab file', () => {
  it('are plain text if a cell opens with one and does not end with one', async () => {
    const { pairs } = await readOne('a.tsv', 'text\tlabel\n"a\tx\n"b"\tx\nc" d\ty\n');
    expect(pairs.map(([, text]) => text)).toEqual(['"a', '"b"', 'c" d']);
  });

  it('swallow no rows when the first stray one comes after the head', async () => {
    const { pairs } = await readOne(
      'a.tsv',
      `text\tlabel\n${`${'word '.repeat(200)}\tx\n`.repeat(1100)}"a\tx\nb"\ty\n`,
    );
    expect(pairs.slice(1100)).toEqual([
      ['x', '"a'],
      ['y', 'b"'],
    ]);
  });
});

describe('bad input', () => {
  const latin1 = (text) => Buffer.from(text, 'latin1');
  it.each([
    [
      'a.csv',
      'text,label\n"a\nb",x\n"c,y\nd,z\n',
      'a.csv:4: a quote opens here and never closes. Close it, or pass `quote: "none"`.',
    ],
    ['a.csv', 'text,label\n"c,y\n"d",z\n', 'a.csv:2: a quote opens in this row'],
    ['a.csv', 'text,label\n"a\nb",x\nc,d,y\n', 'a.csv:4: this row has 3 cells, but the table has 2 columns.'],
    ['a.csv', 'text,label\nalone\n', 'a.csv:2: this row has 1 cell'],
    ['a.csv', 'text,label\na,x\ntext,label\n', 'a.csv:3: the header is repeated here.'],
    ['a.csv', '\ufefftext,label\na,x\n'.repeat(2), 'a.csv:3: the header is repeated here.'],
    ['a.jsonl', '{"data":[{"text":"a"}]}', /^a.jsonl:1: .*`format: "json"`/],
    ['a.csv', 'text,topic,queue\na,x,y\n', 'a.csv: the label could be in "topic" or "queue".'],
    [
      'a.csv',
      'id,left,right\n1,one two,three four\n',
      'The columns are "id", "left", "right". Choose with `textColumn`.',
    ],
    ['a.csv', latin1('text,label\n"a\ncafé",x\n'), /^a.csv:3: .*`encoding: "windows-1252"`/],
    ['a.json', latin1('[\n{"text":"a"},\n{"text":"café"}]'), /^a.json:3: .*`encoding: "windows-1252"`/],
    ['a.csv', Buffer.from('text,label\n', 'utf16le'), /^a.csv:1: .*`encoding: "utf-16le"`/],
    ['a.csv', ','.repeat(20_000).concat('a'), 'a.csv:1: the limit is 16,384 columns.'],
    ['a.jsonl', '{"text":"a"}\n\n{"text":\n', /^a.jsonl:3: this is not valid JSON.*`skipBadRows`/],
    ['a.jsonl', '{"text":"a"}\n{"body":"b"}\n', 'a.jsonl:2: there is no "text" in this row, which has "body".'],
    ['a.jsonl', '{"text":"a","label":{}}\n', 'a.jsonl:1: a label must be a string or a number'],
    ['a.jsonl.gz', gzipSync('{"text":"a"}\n').subarray(0, -5), 'a.jsonl.gz: this gzip file is cut or damaged'],
    ['a.7z', '7z', 'a.7z: .7z files are not read. Unpack it first'],
  ])('%s, case %#', async (name, content, message) => {
    await expect(readOne(name, content)).rejects.toThrow(message);
  });

  it('names a column, a path or an option that does not exist', async () => {
    await expect(readOne('a.csv', 'text,label\n', { labelColumn: 'kind' })).rejects.toThrow(
      'a.csv: there is no column "kind".',
    );
    await expect(readOne('a.csv', BODY, { encoding: 'klingon' })).rejects.toMatchObject({ code: 'bad-option' });
    await expect(readOne('a.csv', BODY, { split: 'train' })).rejects.toMatchObject({ code: 'bad-option' });
    await expect(collect(read('nowhere.csv'))).rejects.toThrow('nowhere.csv: no such file');
    await expect(collect(read('nowhere/*.csv'))).rejects.toThrow('no file matches');
    expect(() => read('a.csv', { labelcolumn: 1 })).toThrow('there is no option "labelcolumn"');
  });

  it('counts skipped rows, but never skips a quote that swallowed others', async () => {
    const { examples, notes } = await readOne('a.csv', 'text,label\na\nb,x\nc,d,e\n', { skipBadRows: true });
    expect(examples).toEqual([{ id: '2', text: 'b', label: 'x' }]);
    expect(notes).toEqual([expect.stringMatching(/^skipped 2 bad rows. The first is a.csv:2: /)]);
    await expect(readOne('a.csv', 'text,label\n"c,y\n"d",z\n', { skipBadRows: true })).rejects.toThrow('a.csv:2:');
  });
});

describe('folders and several inputs', () => {
  const mail = (subject) => `From: a@example.com\nSubject: ${subject}\n\n`;

  it('labels files by their sub-folder, past litter and links that loop', async () => {
    const { path } = workspace({
      'd/.DS_Store': '\0',
      'd/a/Thumbs.db': '\0',
      'd/a/deep/1': 'one',
      'd/a/2.txt.gz': gzipSync('two'),
      'd/b/3.html': '<p>three<script>x</script>',
      'd/README': 'four',
    });
    symlinkSync(path('d'), path('d/b/loop'));
    expect((await collect(read(path('d')))).map(({ id, label, text }) => [id, label, text])).toEqual([
      [path('d/README'), undefined, 'four'],
      [path('d/a/2.txt.gz'), 'a', 'two'],
      [path('d/a/deep/1'), 'a', 'one'],
      [path('d/b/3.html'), 'b', 'three'],
    ]);
  });

  it('reads a Maildir and its own folders, and nothing else in it', async () => {
    const { path } = workspace({
      'm/cur/1': mail('one'),
      'm/new/2': mail('two'),
      'm/tmp/3': 'half',
      'm/dovecot.index': '\0',
      'm/.Spam/cur/4': mail('four'),
      'm/.Spam/new/5': mail('five'),
    });
    expect((await collect(read(path('m')))).map(({ label, text }) => `${label} ${text}`)).toEqual([
      'Spam four',
      'Spam five',
      'undefined one',
      'undefined two',
    ]);
  });

  it('gives a file the label of the narrowest `as`, and refuses two labels for one path', async () => {
    const { path } = workspace({
      'm/cur/1': mail('one'),
      'm/new/2': 'Subject: two\n\n',
      'm/.Junk/cur/3': mail('three'),
      'm/.Junk/new/4': mail('four'),
    });
    const labelled = async (paths, ...as) =>
      (await collect(read(paths, { as }))).map(({ label, text }) => `${label} ${text}`).sort();
    const expected = ['ham one', 'ham two', 'spam four', 'spam three'];
    const junk = `spam=${path('m/.Junk')}`;
    expect(await labelled([], `ham=${path('m')}`, junk)).toEqual(expected);
    expect(await labelled([], junk, `ham=${path('m/cur')}`, `ham=${path('m/new/2')}`)).toEqual(expected);
    expect(await labelled(path('m/.Junk'), junk)).toEqual(expected.slice(2));
    await expect(labelled([], junk, `ham=${path('m/.Junk')}`)).rejects.toThrow('both "spam" and "ham"');
  });

  it.each([
    ['a mail', 'Received: by a\r\n\tfrom b\r\nX-Any: 1\r\nSubject: Lunch\r\n\r\nAt one?\r\n', 1],
    ['a mail with a long route', `${'Received: from a\n\tby b\n'.repeat(200)}Subject: Lunch\n\nAt one?\n`, 1],
    ['subjects, one a line', 'Subject: a prize\nSubject: lunch\n', 2],
    ['lines that start like headers', 'From: me, with love\nsee you\nTo: whom it may concern\n', 3],
  ])('tells %s in a file without an ending', async (_, content, count) => {
    expect((await readOne('one', content)).examples).toHaveLength(count);
  });

  it('takes only the stories of a Reuters folder under `split`', async () => {
    const story =
      '<REUTERS TOPICS="YES" LEWISSPLIT="TRAIN" NEWID="1"><TOPICS><D>corn</D></TOPICS><TEXT>up</TEXT></REUTERS>';
    const { path } = workspace({ 'r/README.txt': 'About', 'r/reut2-000.sgm': story });
    expect(await collect(read(path('r'), { split: 'train' }))).toEqual([{ id: '1', text: 'up', labels: ['corn'] }]);
  });

  it('reads every file of a folder in the format that is named', async () => {
    const { path } = workspace({ 'd/part/1': '{"text":"a","label":"x"}\n', 'd/_SUCCESS': '' });
    expect(await collect(read(path('d'), { format: 'jsonl' }))).toEqual([{ id: '1', text: 'a', label: 'x' }]);
  });

  it('numbers rows over globs of different formats, and can be read again', async () => {
    const { path } = workspace({
      '1.csv': 'text,label\na,x\n',
      '2.jsonl': jsonLines([{ text: 'b', label: 'y' }]),
      z: 'c\td\n\ne\tf\n',
    });
    const source = read(path('*.*'), { as: `z=${path('z')}` });
    const examples = await collect(source);
    expect(examples.map(({ id, label, text }) => `${id} ${label} ${text}`)).toEqual([
      '1 x a',
      '2 y b',
      '3 z c\td',
      '4 z e\tf',
    ]);
    expect(await collect(source)).toEqual(examples);
  });
});

it.each([
  ['a.csv', 'gold,predicted\nx,y\n', 'table', ['gold', 'predicted'], [['x', 'y']]],
  [
    'a.xlsx',
    workbook({
      Sheet: [
        ['gold', 'predicted'],
        [1, 2],
      ],
    }),
    'table',
    ['gold', 'predicted'],
    [['1', '2']],
  ],
  ['a.tsv', 'x\ty\n', 'table', ['column1', 'column2'], [['x', 'y']]],
  ['a.jsonl', '{"gold":["x"],"predicted":null}\n', 'json', ['gold', 'predicted'], [['["x"]', '']]],
  ['a.txt', 'x\n\ny\n', 'lines', ['text'], [['x'], [''], ['y']]],
])('reads %s as a raw table', async (name, content, kind, names, cells) => {
  const table = await readTable(workspace({ [name]: content }).path(name), ['predicted']);
  expect([table.kind, table.names, (await collect(table.rows)).map((row) => row.cells)]).toEqual([kind, names, cells]);
});
