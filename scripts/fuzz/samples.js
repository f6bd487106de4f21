// A small sound file of each kind, for the fuzzer to damage.
import { pdf, wordDocument, ZSTD_CSV, zip, zstd } from '../../test/support/documents.ts';
import { parquet } from '../../test/support/parquet.ts';
import { workbook } from '../../test/support/workbook.ts';

const ROWS = [
  { id: 1, text: 'See you at the café, as "usual"', label: 'ham' },
  { id: 2, text: 'Win a prize;\nit’s free 🎉', label: 'spam' },
  { id: 3, text: '=Call me & land', label: 'ham' },
  { id: 4, text: '免费 cash <now>', label: 'spam' },
];

const each = (write) => ROWS.map(write).join('');
const jsonLines = (shape) => each((row) => `${JSON.stringify(shape(row))}\n`);
const flat = (text) => text.replace('\n', ' ');
const escaped = (text) => text.replaceAll('&', '&amp;').replaceAll('<', '&lt;');
const rows = (mark) => each(({ id, text, label }) => `${[id, `"${text.replaceAll('"', '""')}"`, label].join(mark)}\n`);

const MAIL = `From: "Ada" <ada@example.com>
Subject: =?utf-8?q?Caf=C3=A9?= at one
Content-Type: multipart/mixed; boundary="cut"

--cut
Content-Type: text/html; charset=windows-1252
Content-Transfer-Encoding: quoted-printable

<p>Lunch =80 5<img src=3D"a"></p>
>From here on
--cut
Content-Type: image/png
Content-Transfer-Encoding: base64

aGVsbG8=
--cut--
`;

const story = ({ id, text, label }) => `<REUTERS TOPICS="YES" LEWISSPLIT="TRAIN" NEWID="${id}">
<TOPICS><D>${label}</D></TOPICS><TEXT>&#2;<BODY>${escaped(text)}</BODY></TEXT>
</REUTERS>\n`;

const JOURNAL = [
  { kind: 'bagwise journal', version: 1, id: 'a' },
  { type: 'labels', labels: ['ham'] },
  { type: 'add', label: 'spam' },
  { type: 'answer', row: '1', labels: ['spam'], origin: 'random' },
  { type: 'answer', row: '2', labels: null, origin: 'random' },
  { type: 'rename', from: 'ham', to: 'spam' },
  { type: 'undo', entry: 3 },
  { type: 'estimate', labelled: 1, interval: [0, 1] },
  { type: 'table', digest: 'ab' },
];

const FEATURES = { label: { _type: 'ClassLabel', names: ['ham', 'spam'] } };

export const SAMPLES = {
  'a.csv': `id,text,label\n${rows(',')}`,
  'titled.csv': `\ufeffsep=;\r\nMay;;\r\nId;Body;Queue\r\n${rows(';').replaceAll('\n', '\r\n')}`,
  'bare.csv': rows(',').replaceAll('\n', '\r'),
  'wide.csv': Buffer.from(`\ufeffid,text,label\n${rows(',')}`, 'utf16le'),
  'a.tsv': `id\ttext\tlabel\n${rows('\t')}`,
  'tabs.txt': each(({ text, label }) => `${label}\t${flat(text)}\n`),
  'fasttext.txt': each(({ text, label }) => `__label__${label} ${flat(text)}\n`),
  'a.jsonl': each((row) => `${JSON.stringify({ ...row, labels: [row.label], fields: { to: 'me' } })}\n`),
  'a.json': JSON.stringify(ROWS, null, 1),
  'columns.json': JSON.stringify({
    text: { ...ROWS.map(({ text }) => text) },
    label: { ...ROWS.map(({ label }) => label) },
  }),
  'split.json': JSON.stringify({ columns: Object.keys(ROWS[0]), data: ROWS.map(Object.values) }),
  'splits.json': JSON.stringify({ version: 1, data: { train: ROWS } }),
  'intents.json': JSON.stringify({
    intents: ROWS.map(({ text, label }) => ({ name: label, examples: [{ parts: [{ text }] }, text] })),
  }),
  'spacy.json': JSON.stringify([
    { paragraphs: ROWS.map(({ text, label }) => ({ raw: text, cats: [{ label, value: 1 }] })) },
  ]),
  'studio.json': JSON.stringify(
    ROWS.map(({ id, text, label }) => ({
      id,
      data: { text },
      annotations: [
        { result: [{ from_name: 'kind', value: id > 1 ? { choices: [label] } : { taxonomy: [[label]] } }] },
      ],
    })),
  ),
  'pairs.jsonl': jsonLines(({ text, label }) => [text, { cats: { [label]: 1, other: 0 } }]),
  'chat.jsonl': jsonLines(({ text, label }) => ({
    messages: [
      { role: 'user', content: [{ text }] },
      { role: 'assistant', content: label },
    ],
  })),
  'prodigy.jsonl': jsonLines(({ id, text, label }) => ({
    text,
    accept: [label],
    answer: id > 1 ? 'accept' : 'reject',
  })),
  'vectors.jsonl': jsonLines(({ id, text }) => ({ text, labels: [id % 2, 1, 0] })),
  'nlu.yml': `version: &v "3.1"\nalso: *v\nnlu:\n${each(({ text, label }) => `- intent: ${label}\n  examples: |\n    - [a](b) ${flat(text)}\n`)}---\n{ name: ham, utterances: [hi] }\n`,
  'lists.csv': `text,labels\n${each(({ id, label }) => `text ${id},"['${label}', ""x""]"\n`)}`,
  'columns.csv': `text,a,b\n${each(({ id }) => `text ${id},${id % 2},${id > 2}\n`)}`,
  'long.csv': `text,label\n${each(({ id, label }) => `text ${id},${label}\ntext ${id},all\n`)}`,
  'a.journal': JOURNAL.map((entry) => `${JSON.stringify(entry)}\n`).join(''),
  'a.xml': `<?xml version="1.0"?>\n<a>${each(({ text, label }) => `<b label="${label}"><text>${escaped(text)}</text><tags><i>x</i></tags></b>\n`)}</a>`,
  'rdf.xml': `<RDF>${each(({ text, label }) => `<Text category="${label}">${escaped(escaped(text))}</Text>\n`)}</RDF>`,
  'a.sgm': `<!DOCTYPE lewis SYSTEM "lewis.dtd">\n${each(story)}`,
  'a.html': `<!doctype html><title>May</title><style>p{}</style><!-- a -->${each(({ text }) => `<p>${escaped(text)}</p>`)}`,
  'a.eml': MAIL,
  'a.mbox': `From ada@example.com Mon Jan  1 12:00:00 2001\n${MAIL}\n`.repeat(2),
  'a.xlsx': workbook({ May: [['id', 'text', 'label'], ...ROWS.map(Object.values), [new Date(0), true, 0.5]] }),
  'sheets.xlsx': workbook({
    May: [
      ['text', 'label'],
      ['a b', 'x'],
    ],
    Notes: '<row><c t="inlineStr"><is><t>Hi</t></is></c><c t="d"><v>2024-01-02</v></c></row>',
  }),
  'a.docx': wordDocument(each(({ text }) => `<w:p><w:r><w:t>${escaped(text)}</w:t><w:br/></w:r></w:p>`)),
  'a.pdf': pdf(["(See you) Tj (at one) '", '(Win a prize) Tj'], { compress: false }),
  'table.zip': zip({ 'data/a.csv': `id,text,label\n${rows(',')}`, 'data/README': 'About' }),
  'texts.zip': zip({ 'ham/1.txt': ROWS[0].text, 'spam/2.eml': MAIL, 'spam/3.html': '<meta charset="big5"><p>Win' }),
  'a.csv.zst': Buffer.concat([ZSTD_CSV, zstd(['5,', ['a', 9], ',ham\n'])]),
  'wrapped.xml': `<?xml version="1.0" encoding="latin1"?><a><meta n="4"/><b>${each(({ text, label }) => `<c label="${label}">${escaped(text)}</c>`)}</b></a>`,
  'typed.parquet': parquet(
    ROWS.map(({ text, id }) => ({
      text,
      label: id % 2,
      at: new Date(id),
      tags: [{ n: id }],
      raw: Uint8Array.of(255, id),
    })),
    {
      codec: 'UNCOMPRESSED',
      kvMetadata: [{ key: 'huggingface', value: JSON.stringify({ info: { features: FEATURES } }) }],
    },
  ),
  'a.parquet': parquet(ROWS, { rowGroupSize: 3 }),
  'zstd.parquet': parquet(ROWS, { codec: 'ZSTD', compressors: { ZSTD: (page) => zstd([page]) } }),
  'plain.parquet': parquet([...ROWS, ...ROWS], { codec: 'UNCOMPRESSED' }),
  'score-pairs.txt': `4\n${each(({ label }) => `${label} ham\n`)}`,
  'score.csv': `label,predicted,best,confidence,abstained\n${each(({ label }) => `${label},ham,ham,0.9,\n`)}`,
  'score.jsonl': each(({ label }) => `{"labels":["${label}"],"predicted":null,"predictedLabels":[],"best":"ham"}\n`),
  'a.rules': '# Mail\nmoney: /\\$\\d+/i\nfree in subject: "for free"\nloud: capitals\nlong: length > 100\n',
};

/** What means something to one of the parsers. */
export const WORDS = [
  ...'"\',;|\t\n\r \\[]{}<>&:=/0a\0\x1b\ufeff\u2028',
  ...['""', '\r\n', '\n\n', 'null', '1e999', '-1', '99999999999999999999', '\\ud800', '"__proto__":', 'constructor'],
  ...['text', 'label', 'labels', 'predicted', '__label__', 'sep=', 'From ', '--cut\n', '=?utf-8?b?', 'boundary='],
  ...[
    '<a>',
    '</a>',
    '<![CDATA[',
    '<!--',
    '&#0;',
    '&#x110000;',
    '&amp;',
    '<TEXT ',
    '<mergeCell ref="A1:A3"/>',
    '<template>',
    '<row>',
    '<c r="XFD9">',
    '<script>',
  ],
];
