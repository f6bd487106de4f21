// Folders, globs, archives, documents, and the formats that have a specification to keep to.
import { spawnSync } from 'node:child_process';
import { closeSync, openSync, readFileSync, symlinkSync, writeSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { read } from '../src/node/files/read.js';
import { CLI, jsonLines, workspace } from './support/command.js';
import { pdf, wordDocument, ZSTD_CSV, zip, zstd } from './support/documents.js';
import { parquet } from './support/parquet.js';
import { collect } from './support/streams.js';
import { workbook } from './support/workbook.js';

const awkward = (name) => fileURLToPath(new URL(`awkward/${name}`, import.meta.url));
const shown = ({ label, labels, text }) => `${labels ?? label ?? '-'}: ${text}`;
const rowsOf = async (paths, options = {}) => (await collect(read(paths, options))).map(shown);
const rowsIn = (files, name, options = {}) => rowsOf(workspace(files).path(name), options);

/** Reads again with the first option that the refusal advises. */
async function afterAdvice(path) {
  const error = await rowsOf(path).then(
    (rows) => expect.fail(`it was read: ${rows}`),
    (thrown) => thrown,
  );
  const { option, value } = error.remedies.find((remedy) => remedy.value !== undefined);
  return rowsOf(path, { [option]: value });
}

const FILMS = ['neg: awful one', 'neg: bad film', 'pos: good film', 'pos: nice one'];
const CSV = 'text,label\ngood film,pos\nbad film,neg\n';
const TWO = ['pos: good film', 'neg: bad film'];
const BY_LABEL = ['neg: bad film', 'pos: good film'];

describe('a folder', () => {
  it('of tables gives their rows and labels', async () => {
    const examples = await collect(read(awkward('defaults/years')));
    expect(examples).toEqual(await collect(read(awkward('defaults/years/*/tickets.csv'))));
    expect(new Set(examples.map(({ label }) => label))).toEqual(new Set(['price', 'speed', 'support']));
  });

  it.each([
    ['tables of bare texts', { 'd/pos/a.csv': 'text\ngood film\n', 'd/neg/1.json': '{"text":"bad film"}' }, BY_LABEL],
    ['a year without labels', { 'd/2023/a.csv': CSV, 'd/2024/a.csv': 'text\nnew\n' }, [...TWO, '-: new']],
    ['a table and its notes', { 'd/README.md': 'About', 'd/notes.pdf': '%PDF-', 'd/a.csv': CSV }, TWO],
    ['texts and their index', { 'd/pos/1': 'good film', 'd/neg/2': 'bad film', 'd/index.csv': CSV }, BY_LABEL],
    ['texts beside their model', { 'd/pos/1': 'good film', 'd/neg/2': 'bad film', 'd/m.bagwise': '\0' }, BY_LABEL],
    ['labels that start with _', { 'd/_a/1': 'one', 'd/b/2': 'two' }, ['_a: one', 'b: two']],
    [
      'labels named like splits',
      { 'd/bus/1': 'a', 'd/test/2': 'b', 'd/train/3': 'c' },
      ['bus: a', 'test: b', 'train: c'],
    ],
    ['Parquet without endings', { 'd/000000_0': parquet([{ text: 'a', label: 'x' }]) }, ['x: a']],
    ['partitions of CSV', { 'd/label=pos/a.csv': 'text,n\ngood film,1\n' }, [TWO[0]]],
    [
      'partitions of JSON Lines',
      {
        'd/label=007/a.json': '{"text":"a"}\n',
        'd/label=__HIVE_DEFAULT_PARTITION__/a.json': '{"text":"b"}\n',
        'd/label=a%2Fb%20%C3%A9 5%/a.json': '{"text":"c"}\n{"text":"d","label":"own"}\n',
        'd/_temporary/0/a.json': '{"text":"e"}\n',
      },
      ['007: a', '-: b', 'a/b é 5%: c', 'own: d'],
    ],
  ])('reads %s', async (_, files, rows) => {
    expect(await rowsIn(files, 'd')).toEqual(rows);
  });

  it('of tables and texts is refused, with two remedies that work', async () => {
    const { path } = workspace({ 'd/a/1.csv': CSV, 'd/a/2.txt': 'two' });
    expect(await afterAdvice(path('d'))).toEqual([`a: ${CSV}`, 'a: two']);
    const { message } = await rowsOf(path('d')).catch((error) => error);
    expect(await rowsOf(/'(.*)'/.exec(message)[1])).toEqual(TWO);
  });

  it.each([
    ['folders of labels', { 'd/train/pos/1': 'good film', 'd/test/pos/2': 'no', 'd/imdb.vocab': 'a' }],
    ['named folders', { 'd/news-train/pos/1': 'good film', 'd/news-test/pos/2': 'no', 'd/unsup/3': 'no' }],
    ['tables', { 'd/train.csv': 'text,label\ngood film,pos\n', 'd/test.csv': CSV, 'd/sample_submission.csv': CSV }],
    ['fastText files', { 'd/train.txt': '__label__pos good film\n', 'd/valid.txt': '__label__pos no\n' }],
    [
      "Hugging Face's parts",
      {
        'd/README.md': '#',
        'd/data/train-00000-of-00001.parquet': parquet([{ text: 'good film', label: 'pos' }]),
        'd/data/validation-00000-of-00001.parquet': parquet([{ text: 'no', label: 'pos' }]),
      },
    ],
  ])('of splits as %s asks for one, zipped or not', async (_, files) => {
    const { path } = workspace({ ...files, 'd.zip': zip(files) });
    expect(await afterAdvice(path('d'))).toEqual([TWO[0]]);
    expect(await afterAdvice(path('d.zip'))).toEqual([TWO[0]]);
    await expect(rowsOf(path('d'), { split: 'other' })).rejects.toThrow(/no split "other".*"train"/);
  });

  it('that is a Maildir gives its nested folders too, under their real names', async () => {
    const folders = ['.Entw&APw-rfe', '.INBOX.Work', '.R&-D', 'Lists/node', 'Lists/rust', '.'];
    const files = Object.fromEntries(folders.map((name, at) => [`m/${name}/cur/1.h:2,S`, `Subject: ${at}\n\n`]));
    const rows = await rowsIn({ ...files, 'm/dovecot-uidlist': '3 V1', 'm/tmp/1': 'half', 'm/Lists/index': '\0' }, 'm');
    expect(rows).toEqual(['Entwürfe: 0', 'INBOX.Work: 1', 'R&D: 2', 'Lists: 3', 'Lists: 4', '-: 5']);
  });
});

describe('several paths', () => {
  it('count a file once, by whatever name', async () => {
    const { path } = workspace({ 'a.csv': CSV, 'd/pos/1': 'good film', 'd/neg/2': 'bad film' });
    symlinkSync(path('a.csv'), path('link.csv'));
    expect(await rowsOf([path('a.csv'), `${path('d')}/../a.csv`, path('*.csv'), path('a.*')])).toEqual(TWO);
    expect(await rowsOf([path('d/pos/1'), path('d'), path('d/neg'), path('d')])).toEqual(BY_LABEL);
    expect(await rowsOf([], { as: [`x=${path('d/pos')}`, `x=${path('d/pos/1')}`] })).toEqual(['x: good film']);
  });

  it.each(['data (1)/*.csv', 'd*/a (2)*.csv', 'd*(1)/*.csv', '[x] {y}/*.csv', '!a+(b)|c/*.csv', '**/a (2).csv'])(
    'take the brackets in %s as part of a name',
    async (pattern) => {
      const decoys = { 'data 1/a 2.csv': 'text\nwrong\n', 'x y/a.csv': 'text\nwrong\n' };
      const folder = pattern.startsWith('d') || pattern.startsWith('*') ? 'data (1)' : pattern.split('/')[0];
      expect(await rowsIn({ ...decoys, [`${folder}/a (2).csv`]: CSV }, pattern)).toEqual(TWO);
    },
  );
});

describe('Parquet', () => {
  it.each(['part_pd', 'part_dk', 'left', 'left2', 'dbx', 'dk_interval.parquet', 'part_dk/*/*.parquet'])(
    'gives the four rows of %s',
    async (name) => {
      expect((await rowsOf(awkward(`parquet/${name}`))).sort()).toEqual(FILMS);
    },
  );

  it('takes partitions from a pattern that the shell has expanded', async () => {
    const paths = ['neg', 'pos'].map((label) => awkward(`parquet/part_dk/label=${label}/data_0.parquet`));
    expect((await rowsOf(paths)).sort()).toEqual(FILMS);
  });

  it("names Hugging Face's labels, and takes -1 as none", async () => {
    expect(await rowsOf(awkward('parquet/hf.parquet'))).toEqual([...TWO, 'pos: nice one', '-: awful one']);
  });

  it.each([
    ['dec', { amount: '12345678901234567.89' }],
    ['ts', { us: '2024-01-02T03:04:05.123456', d: '2024-01-02', t: '03:04:05.000', dur: '86400000000' }],
    ['dk_interval', { wait: 'P0M3DT0S' }],
  ])('keeps the values of %s whole', async (name, fields) => {
    expect((await collect(read(awkward(`parquet/${name}.parquet`))))[0].fields).toMatchObject(fields);
  });

  it('gives bytes as Base64, but never as the text', async () => {
    const path = awkward('parquet/bin.parquet');
    expect((await collect(read(path))).map(({ id }) => id)).toEqual(['gP/+', 'gf/+', 'gv/+', 'g//+']);
    await expect(rowsOf(path, { textColumn: 'id' })).rejects.toThrow('"id" holds bytes');
  });

  it('reads a file of over 4 GiB', async () => {
    const bytes = Buffer.from(parquet([{ text: 'good film', label: 'pos' }]));
    const index = bytes.length - 8 - bytes.readUInt32LE(bytes.length - 8);
    const path = workspace().path('sparse.parquet');
    const descriptor = openSync(path, 'w');
    writeSync(descriptor, bytes, 0, index, 0);
    writeSync(descriptor, bytes, index, bytes.length - index, 2 ** 32 + 5);
    closeSync(descriptor);
    expect(await rowsOf(path)).toEqual([TWO[0]]);
  });

  it('refuses a Delta table that still holds replaced rows', async () => {
    const part = parquet([{ text: 'a' }]);
    const log = jsonLines([{ remove: { path: 'old.parquet' } }, { add: { path: 'new.parquet' } }]);
    const files = { 'd/new.parquet': part, 'd/_delta_log/00001.json': log };
    expect(await rowsIn(files, 'd')).toEqual(['-: a']);
    await expect(rowsIn({ ...files, 'd/old.parquet': part }, 'd')).rejects.toThrow('deleted or replaced');
  });
});

describe('a workbook', () => {
  it.each([
    ['hidden', [...TWO, 'pos: nice one']],
    ['merged', ['pos: good film', 'pos: nice one', 'neg: bad film']],
    ['cdata', ['neg: not at all good', 'pos: line\r\ntwo _x000D_ <&> 😀', '-: a b & c d']],
  ])('%s.xlsx gives its rows', async (name, rows) => {
    expect(await rowsOf(awkward(`workbooks/${name}.xlsx`))).toEqual(rows);
  });

  it.each(['dates', 'd1904', 'd1904true', 'iso'])('%s.xlsx gives dates, times and durations', async (name) => {
    expect((await collect(read(awkward(`workbooks/${name}.xlsx`)))).map(({ fields }) => fields)).toEqual([
      { when: '2024-01-02 03:04:05', at: '09:30:00', dur: '30:00:00' },
      { when: '2024-01-02', at: '00:00:00', dur: '60:00:00' },
    ]);
  });

  const sheet = (text, label) => [
    ['text', 'label'],
    [text, label],
  ];

  it.each([['June'], ['June, July']])('asks which sheets to read when %s has data too', async (name) => {
    const files = {
      'a.xlsx': workbook({ May: sheet('good film', 'pos'), Empty: [], [name]: sheet('bad film', 'neg') }),
    };
    expect(await afterAdvice(workspace(files).path('a.xlsx'))).toEqual(TWO);
    expect(await rowsIn(files, 'a.xlsx', { sheet: name })).toEqual([TWO[1]]);
    expect(await rowsIn(files, 'a.xlsx', { sheet: [3, 'may', 1] })).toEqual(BY_LABEL);
  });

  it('passes over a cover and a sheet of notes', async () => {
    const [May, Notes] = [sheet('good film', 'pos'), [['Coded in May'], ['Ask before you share it']]];
    expect(await rowsIn({ 'a.xlsx': workbook({ May, Notes }) }, 'a.xlsx')).toEqual([TWO[0]]);
    expect(await rowsIn({ 'a.xlsx': workbook({ Notes, May }) }, 'a.xlsx')).toEqual([TWO[0]]);
  });
});

describe('mail and markup', () => {
  it.each([
    ['mail/big5-hkscs.eml', '-: 你好嘅\n你好嘅'],
    ['mail/iso-8859-16.eml', '-: șț\nșț'],
    ['mail/ks_c_5601-1987.eml', '-: 안녕 똠방각하\n안녕 똠방각하'],
    ['mail/stub.eml', '-: News\nWin a free prize, cheap watches'],
    ['markup/cp1251.xml', 'a: привет'],
    ['markup/latin1.xml', 'a: café'],
    ['markup/meta.html', '-: café'],
  ])('%s gives its text', async (name, row) => {
    const { TextDecoder } = globalThis;
    expect(await rowsOf(awkward(name))).toEqual([row]);
    expect(globalThis.TextDecoder).toBe(TextDecoder);
  });

  it('keeps a plain part that says what the HTML says', async () => {
    const mail = readFileSync(awkward('mail/stub.eml'), 'utf8').replace(/Open.*/, '*Win* a free prize');
    expect(await rowsIn({ 'a.eml': mail }, 'a.eml')).toEqual(['-: News\n*Win* a free prize']);
  });

  it('reads XML that declares UTF-16 and is UTF-8', async () => {
    const xml = '<?xml version="1.0" encoding="utf-16"?><r><t label="a">café</t></r>';
    expect(await rowsIn({ 'a.xml': xml }, 'a.xml')).toEqual(['a: café']);
  });

  it('finds the records of wrap.xml one level down', async () => {
    const rows = await rowsOf(awkward('layouts/wrap.xml'));
    expect(rows).toHaveLength(readFileSync(awkward('layouts/wrap.xml'), 'utf8').split('<ticket>').length - 1);
    expect(rows[0]).toBe('billing: I was charged twice for the same order this morning.');
  });
});

describe('an archive', () => {
  const litter = { '__MACOSX/._a.csv': '\0\0', '.DS_Store': '\0' };

  it.each([
    ['one table', { ...litter, 'export/a.csv': CSV, 'export/readme.txt': 'About' }, TWO],
    ['one file without an ending', { data: '__label__pos good film\n', readme: 'About' }, [TWO[0]]],
    [
      'a workbook',
      {
        'a.xlsx': workbook({
          S: [
            ['text', 'label'],
            ['good film', 'pos'],
          ],
        }),
      },
      [TWO[0]],
    ],
    ['a gzipped table', { 'a.csv.gz': gzipSync(CSV) }, TWO],
    ['a folder a label', { ...litter, 'pos/1.txt': 'good film', 'neg/2.txt': 'bad film' }, BY_LABEL],
    [
      'those in a folder',
      { ...litter, 'all/': '', 'all/pos/1.txt': 'good film', 'all/neg/2.txt': 'bad film' },
      BY_LABEL,
    ],
    ["PowerShell's paths", { 'pos\\1.txt': 'good film', 'neg\\2.txt': 'bad film' }, BY_LABEL],
    [
      'partitions',
      { 't/label=pos/a.jsonl': '{"text":"good film"}', 't/label=neg/a.jsonl': '{"text":"bad film"}' },
      BY_LABEL,
    ],
  ])('of %s gives the rows', async (_, files, rows) => {
    expect(await rowsIn({ 'a.ZIP': zip(files) }, 'a.ZIP')).toEqual(rows);
  });

  it('is refused when a byte has changed', async () => {
    const bytes = Buffer.from(zip({ 'a.csv': CSV }, { level: 0 }));
    bytes.write('f', bytes.indexOf('good'));
    await expect(rowsIn({ 'a.zip': bytes }, 'a.zip')).rejects.toThrow(/a\.zip: .*fails its checksum/);
  });

  it('is an input, which no output may replace', () => {
    const { run } = workspace({ 'a.zip': zip({ 'a.csv': CSV }) });
    expect(run(['convert', 'a.zip', '-o', 'a.zip', '--force']).stderr).toContain('also an input');
  });

  it('may claim to unpack to 256 MiB, and no more if it is small', async () => {
    const claiming = (size) => {
      const bytes = Buffer.from(zip({ 'a.csv': CSV }));
      bytes.writeUInt32LE(size, bytes.indexOf('PK\x01\x02') + 24);
      return rowsIn({ 'a.zip': bytes }, 'a.zip');
    };
    await expect(claiming(2 ** 28)).rejects.toThrow('not enough bytes');
    await expect(claiming(2 ** 28 + 1)).rejects.toThrow('the limit is 200 times its own size');
  });
});

describe('Zstandard', () => {
  it('is read in any number of frames, and refused when it is cut', async () => {
    const bytes = Buffer.concat([zstd([CSV.slice(0, 15), CSV.slice(15)]), zstd([['a', 3], ',x\n'])]);
    expect(await rowsIn({ 'a.csv.zst': bytes }, 'a.csv.zst')).toEqual([...TWO, 'x: aaa']);
    await expect(rowsIn({ 'a.csv.zst': bytes.subarray(0, -1) }, 'a.csv.zst')).rejects.toThrow('cut or damaged');
  });

  it('is read after a frame that decoders skip, and refused with other bytes after it', async () => {
    const skipped = Buffer.from('502a4d180400000001020304', 'hex');
    expect(await rowsIn({ 'a.csv.zst': Buffer.concat([skipped, zstd([CSV])]) }, 'a.csv.zst')).toEqual(TWO);
    const extended = Buffer.concat([zstd([CSV]), Buffer.from('fine film,pos\n')]);
    await expect(rowsIn({ 'a.csv.zst': extended }, 'a.csv.zst')).rejects.toThrow('cut or damaged');
  });

  it('gives the same rows or is refused, whichever bit is wrong', async () => {
    const rows = [1, 2, 3, 4].map((hour) => `ham: see you at the station at ${hour}`);
    const files = { 'whole.csv.zst': ZSTD_CSV };
    // The first four bytes say that the file is Zstandard.
    for (let bit = 32; bit < 8 * ZSTD_CSV.length; bit++) {
      files[`${bit}.csv.zst`] = ZSTD_CSV.map((byte, at) => (at === bit >> 3 ? byte ^ (1 << (bit & 7)) : byte));
    }
    const { path } = workspace(files);
    expect(await rowsOf(path('whole.csv.zst'))).toEqual(rows);
    for (const name of Object.keys(files)) {
      await rowsOf(path(name)).then(
        (found) => expect(found, name).toEqual(rows),
        (error) => expect(error.message, name).toMatch(/cut or damaged|bytes in the window/),
      );
    }
  });

  it('is refused when it unpacks vastly', async () => {
    const bomb = zstd(Array(2049).fill(['\n', 2 ** 17]));
    await expect(rowsIn({ 'a.zst': bomb }, 'a.zst')).rejects.toThrow('the limit is 200 times its own size');
  });

  it('has a limit on its window', async () => {
    expect(await rowsIn({ 'a.csv.zst': zstd([CSV], 27) }, 'a.csv.zst')).toEqual(TWO);
    await expect(rowsIn({ 'a.zst': zstd([CSV], 28) }, 'a.zst')).rejects.toThrow('bytes in the window');
  });
});

describe('documents', () => {
  const run = (text) => `<w:r><w:t>${text}</w:t></w:r>`;
  const WORD = wordDocument(`<w:p><w:pPr><w:tabs><w:tab/></w:tabs></w:pPr>${run('go')}${run('od')}
    <w:del><w:r><w:delText>bad</w:delText><w:br/></w:r></w:del><w:r><w:tab/><w:instrText>PAGE</w:instrText></w:r>
    <w:ins>${run('film')}</w:ins></w:p><w:tbl><w:tr><w:tc><w:p>${run('a &amp; b')}</w:p></w:tc></w:tr></w:tbl>`);

  it('are read from PDF and Word files, by their ending or their first bytes', async () => {
    const files = { 'd/neg/1.pdf': pdf(["(bad) Tj (caf\xe9) '", '(film) Tj']), 'd/pos/2.docx': WORD, word: WORD };
    const { path } = workspace(files);
    expect(await rowsOf([path('d'), path('word')])).toEqual([
      'neg: bad\ncafé\nfilm',
      'pos: good\tfilm\na & b',
      '-: good\tfilm\na & b',
    ]);
  });

  it('are refused as a small PDF file that unpacks vastly', async () => {
    const padded = (length) => ({ 'a.pdf': pdf([`(a) Tj ${' '.repeat(length)}`]) });
    expect(await rowsIn(padded(2 ** 20), 'a.pdf')).toEqual(['-: a']);
    await expect(rowsIn(padded(2 ** 25), 'a.pdf')).rejects.toThrow('the limit is 100 times its own size');
  });

  it('stop the command when a PDF file takes too long', () => {
    const { folder } = workspace({ 'a.pdf': pdf(['(a) Tj']) });
    const hurry = 'const wait = setTimeout; globalThis.setTimeout = (run, ms) => wait(run, ms === 120_000 ? 0 : ms)';
    const args = ['--import', `data:text/javascript,${encodeURIComponent(hurry)}`, CLI, 'convert', 'a.pdf'];
    expect(spawnSync(process.execPath, args, { cwd: folder, encoding: 'utf8' })).toMatchObject({
      status: 1,
      stderr: expect.stringContaining('a.pdf: the limit is 120 seconds'),
    });
  });

  it('may be 1,000 elements deep, and no more', async () => {
    // The document, its body, the run and its text are four of them.
    const nested = (depth) => ({
      'a.docx': wordDocument('<w:p>'.repeat(depth - 4) + run('a') + '</w:p>'.repeat(depth - 4)),
    });
    expect(await rowsIn(nested(1000), 'a.docx')).toEqual(['-: a']);
    await expect(rowsIn(nested(1001), 'a.docx')).rejects.toThrow('the limit is 1,000 levels');
  });

  it.each([
    ['scan.pdf', pdf(['']), 'has no text'],
    ['cut.pdf', pdf(['(a) Tj']).subarray(0, 60), 'cut or damaged'],
    ['cut.docx', WORD.subarray(0, 60), 'cut, damaged'],
  ])('that give no text are bad rows: %s', async (name, bytes, problem) => {
    const files = { [`d/neg/${name}`]: bytes, 'd/pos/1.txt': 'good film' };
    await expect(rowsIn(files, 'd')).rejects.toThrow(new RegExp(`${name}: .*${problem}.*skipBadRows`));
    expect(await rowsIn(files, 'd', { skipBadRows: true })).toEqual([TWO[0]]);
  });
});
