import { describe, expect, it } from 'vitest';
import { NESTING_LIMIT } from '../src/formats/json/members.js';
import { jsonLines, workspace } from './support/command.js';
import { followAdvice, rowsOf, saved } from './support/reading.js';

const rowsIn = (name, content, options) => rowsOf(saved(name, content), options);
const PAIRS = [
  ['hello there', 'hi'],
  ['good day', 'hi'],
  ['see you soon', 'bye'],
  ['so long then', 'bye'],
];
const ROWS = PAIRS.map(([text, label]) => `${label}: ${text}`);
const OBJECTS = PAIRS.map(([text, label]) => ({ text, label }));
const INTENTS = { hi: ['hello there', 'good day'], bye: ['see you soon', 'so long then'] };
const eachIntent = (shape) => Object.entries(INTENTS).map(([name, texts]) => shape(name, texts));
const scored = (truth, key) => ['hi', 'bye'].map((label) => ({ label, [key]: label === truth ? 0.9 : 0.1 }));
const column = (at) => PAIRS.map((pair) => pair[at]);

it.each([
  ['a map of intents', INTENTS],
  ['a list of intents', eachIntent((intent, examples) => ({ intent, examples }))],
  [
    'nlp.js',
    {
      name: 'Corpus',
      locale: 'en',
      data: eachIntent((intent, utterances) => ({ intent, utterances, answers: ['ok'] })),
    },
  ],
  [
    'Watson',
    {
      description: 'A bot',
      intents: eachIntent((intent, texts) => ({ intent, examples: texts.map((text) => ({ text })) })),
    },
  ],
  [
    'Snips',
    {
      intents: Object.fromEntries(
        eachIntent((name, texts) => [name, { utterances: texts.map((text) => ({ data: [{ text }] })) }]),
      ),
    },
  ],
  [
    'LUIS',
    {
      intents: [{ name: 'hi' }],
      entities: [{ name: 'x' }],
      utterances: PAIRS.map(([text, intent]) => ({ text, intent })),
    },
  ],
  [
    'old Rasa',
    { rasa_nlu_data: { common_examples: PAIRS.map(([text, intent]) => ({ text, intent })), regex_features: [] } },
  ],
  ["pandas' default, under unknown names", { verbatim: { ...column(0) }, team: { ...column(1) } }],
  ['spaCy 2', [{ id: 0, paragraphs: PAIRS.map(([raw, label]) => ({ raw, cats: scored(label, 'value') })) }]],
  ["a pipeline's scores", PAIRS.map(([text, label]) => ({ text, labels: scored(label, 'score') }))],
  ["Label Studio's taxonomy", PAIRS.map(([text, label]) => ({ text, topic: [{ taxonomy: [[label]] }] }))],
  ["Label Studio's short form", PAIRS.map(([text, label]) => ({ text, choice: { choices: [label] } }))],
  [
    'Label Studio, on rows that had labels',
    PAIRS.map(([text, label]) => ({
      data: { text, label: 'old', labels: 'older' },
      annotations: [{ result: [{ from_name: 'choice', value: { choices: [label] } }] }],
    })),
  ],
  [
    'Prodigy, on rows that had labels',
    PAIRS.map(([text, label]) => ({ text, labels: ['old'], accept: [label], answer: 'accept' })),
  ],
  [
    "Gemini's chats",
    PAIRS.map((pair) => ({ contents: pair.map((text, at) => ({ role: at ? 'model' : 'user', parts: [{ text }] })) })),
  ],
  [
    'prompts and completions',
    PAIRS.map(([text, label]) => ({
      prompt: [{ role: 'user', content: text }],
      completion: [{ role: 'assistant', content: label }],
    })),
  ],
  ['wrapped rows', { count: 4, results: OBJECTS }],
  ['pairs', PAIRS],
  ['pairs under a header', [['text', 'label'], ...PAIRS]],
  ['columns', { text: column(0), label: column(1) }],
  ['columns as pandas writes them', { text: { ...column(0) }, label: { ...column(1) } }],
  ['rows by their ids', { ...OBJECTS }],
  ['a split frame of pandas', { columns: ['text', 'label'], index: [0, 1, 2, 3], data: PAIRS }],
])('reads JSON that is %s, on one line or many', async (_, value) => {
  for (const indent of [0, 2]) expect(await rowsIn('a.json', JSON.stringify(value, null, indent))).toEqual(ROWS);
});

it('reads a JSON object that is one row as that row', async () => {
  expect(await rowsIn('a.json', '{"title":"one","body":"two","labels":[{"name":"a"}],"assignees":[{"id":1}]}')).toEqual(
    ['a: one\ntwo'],
  );
});

it('asks which split of a JSON object to read, but not which of two intents', async () => {
  const path = saved('a.json', JSON.stringify({ val: PAIRS.slice(2), train: PAIRS, oos_test: [['what', 'oos']] }));
  expect(await followAdvice(path)).toEqual({ 'split=train': ROWS });
  await expect(rowsOf(path, { split: 'dev' })).rejects.toThrow('The parts are "val", "train", "oos_test"');
  expect(await rowsIn('a.json', '{"train":["by rail"],"test":["an exam"],"bus":["by road"]}')).toHaveLength(3);
});

it("reads Rasa's YAML without its markup, and keeps names as they are written", async () => {
  const yaml = `version: "3.1"
nlu:
- intent: no
  examples: |
    - not to [Berlin](city)
    - not [two]{"entity": "count"}
- synonym: city
  examples: |
    - town
- intent: 1.10
  examples:
  - text: |
      with metadata
`;
  const rows = ['no: not to Berlin', 'no: not two', '1.10: with metadata'];
  for (const end of ['\n', '\r\n']) expect(await rowsIn('nlu.yml', yaml.replaceAll('\n', end))).toEqual(rows);
  await expect(rowsIn('nlu.yml', 'nlu:\n- a: [\n')).rejects.toThrow(/nlu.yml:\d: this is not valid YAML/);
});

it('reads a chat by its user and its last reply', async () => {
  const chat = (text, label) => ({
    messages: [
      { role: 'system', content: 'Sort this.' },
      { role: 'user', content: [{ type: 'text', text }] },
      { role: 'assistant', content: label },
    ],
  });
  expect(await rowsIn('a.jsonl', jsonLines(PAIRS.map((pair) => chat(...pair))))).toEqual(ROWS);
  const withOwn = PAIRS.map(([text, category]) => ({ ...chat(text, 'Glad to help.'), category }));
  expect(await rowsIn('a.jsonl', jsonLines(withOwn))).toEqual(ROWS);
});

it("reads Label Studio's export by its ground truth, else by its commonest annotation", async () => {
  const made = (choices, more) => ({ result: [{ from_name: 'mood', type: 'choices', value: { choices } }], ...more });
  const tasks = [
    [made(['a']), made(['b']), made(['a'])],
    [made(['b'], { ground_truth: true }), made(['a'])],
    [made(['a'], { was_cancelled: true })],
    [made(['b', 'a'])],
    [],
  ].map((annotations, id) => ({ id, annotations, predictions: [made(['c'])], data: { text: `text ${id}` } }));
  expect(await rowsIn('a.json', JSON.stringify(tasks))).toEqual([
    'a: text 0',
    'b: text 1',
    '-: text 2',
    'a+b: text 3',
    '-: text 4',
  ]);
});

it("reads Prodigy's choices, and its rejections of a lone label as negatives", async () => {
  const choices = [
    { text: 'one', accept: ['a', 'b'], answer: 'accept' },
    { text: 'two', accept: ['a'], answer: 'ignore' },
  ];
  expect(await rowsIn('a.jsonl', jsonLines(choices))).toEqual(['a+b: one']);
  const binary = ['accept', 'reject', 'ignore'].map((answer) => ({ text: answer, label: 'RUDE', answer }));
  expect(await rowsIn('a.jsonl', jsonLines(binary))).toEqual(['RUDE: accept', ': reject']);
});

describe('lines', () => {
  const QUESTIONS = 'What is it\nWho is it\nWhat was it\nWho was it\n';

  it('give their first word as the label if it is like one, or if the format says so', async () => {
    expect(await rowsIn('a.label', 'NUM:dist how far\nHUM:ind who\nNUM:dist how long\nHUM:ind whom\n')).toContain(
      'HUM:ind: who',
    );
    expect(await rowsIn('a.txt', QUESTIONS)).toContain('-: Who is it');
    expect(await rowsIn('a.txt', QUESTIONS, { format: 'labelled-lines' })).toContain('Who: is it');
  });

  it('are not a table because each has a comma', async () => {
    const lines = ['Well, it came late', 'Sadly, it broke', 'In short, no', 'Thanks, all fine'];
    expect(await rowsIn('a.txt', lines.join('\n'))).toEqual(lines.map((line) => `-: ${line}`));
  });
});

it.each([
  ['R with tabs', 'a.tsv', '"text"\t"label"\n"1"\t"say \\"hi\\""\t"a"\n"2"\t"b, c"\t"b"\n'],
  ['R with spaces', 'a.txt', '"text" "label"\n"1" "say \\"hi\\"" "a"\n"2" "b, c" "b"\n'],
  ['Spark', 'a.csv', 'text,label\n"say \\"hi\\"",a\n"b, c",b\n'],
  ['single quotes throughout', 'a.csv', `'text','label'\n'say "hi"','a'\n'b, c','b'\n`],
])('reads the quotes of %s', async (_, name, content) => {
  expect(await rowsIn(name, content)).toEqual(['a: say "hi"', 'b: b, c']);
});

it.each(['text,,label\none, two,a\nthree,,b\n', 'text,label,\none,a, two\nthree,b,\n'])(
  'joins the unnamed column of %j to the text',
  async (content) => {
    expect(await rowsIn('a.csv', content)).toEqual(['a: one, two', 'b: three']);
  },
);

it("does not take a survey's question for its answers because of its name", async () => {
  const rows = Array.from({ length: 8 }, (_, at) => `Why did you leave?,it was number ${at},${'ab'[at % 2]}\n`);
  expect(await rowsIn('a.csv', `question,response,label\n${rows.join('')}`)).toContain('b: it was number 1');
});

it('refuses YAML that nests or multiplies without end', async () => {
  await expect(rowsIn('a.yml', `a: ${'['.repeat(999)}`)).rejects.toThrow('a.yml: the limit is 256 levels');
  const doubling = Array.from({ length: 40 }, (_, at) => `a${at + 1}: &a${at + 1} [*a${at}, *a${at}]\n`);
  await expect(rowsIn('a.yml', `a0: &a0 x\n${doubling.join('')}`)).rejects.toThrow('alias count');
});

it.each(['a.jsonl', 'a.json'])('limits the nesting of %s, where brackets in a string do not count', async (name) => {
  const row = (depth) => `{"text":"${'['.repeat(999)}","x":${'['.repeat(depth - 1)}${']'.repeat(depth - 1)}}`;
  const file = (depth) => (name === 'a.json' ? `[${row(depth)}]` : row(depth));
  expect(await rowsIn(name, file(NESTING_LIMIT.most))).toHaveLength(1);
  await expect(rowsIn(name, file(NESTING_LIMIT.most + 1))).rejects.toThrow(`${name}:1: the limit is 256 levels`);
});

const lines = (write) => PAIRS.map(write).join('');
const NLU = `nlu:\n${eachIntent((name, texts) => `- intent: ${name}\n  examples: [${texts}]\n`).join('')}`;

it.each([
  ['pairs.jsonl', jsonLines(PAIRS.map(([text, label]) => [text, { cats: { [label]: 1 } }]))],
  ['snips.yaml', eachIntent((name, texts) => `---\ntype: intent\nname: ${name}\nutterances: [${texts}]\n`).join('')],
  ['sqlcmd.csv', `text,label\n----,-----\n${lines((pair) => `${pair}\n`)}\n(4 rows affected)\n`],
  ['surveymonkey.csv', `Why did you write?,Category\nOpen-Ended Response,Response\n${lines((pair) => `${pair}\n`)}`],
  ['qualtrics.csv', `Q1,Code\nWhy did you write?,\n"{""ImportId"":""QID1""}",\n${lines((pair) => `${pair}\n`)}`],
])('reads %s', async (name, content) => {
  expect(await rowsIn(name, content)).toEqual(ROWS);
});

it("reads the examples in a Rasa project's folder, and not its stories", async () => {
  const { path } = workspace({ 'data/nlu.yml': NLU, 'data/stories.yml': 'stories:\n- story: a\n' });
  expect(await rowsOf(path('data'))).toEqual(ROWS);
});

it('does not take an instruction that every row repeats for the text', async () => {
  const instruction = 'Say whether the following message opens a conversation or ends one, in a single word.';
  const rows = OBJECTS.map(({ text, label }) => ({ instruction, input: `${text}, my dear friend`, output: label }));
  expect(await rowsIn('a.jsonl', jsonLines(rows))).toEqual(ROWS.map((row) => `${row}, my dear friend`));
});

it('does not give every text every label, where a further column says which apply', async () => {
  const melted = ['a', 'b'].flatMap((label) =>
    Array.from({ length: 10 }, (_, at) => `text ${at},${label},${at % 2}\n`),
  );
  await expect(rowsIn('a.csv', `text,label,value\n${melted.join('')}`)).rejects.toThrow('a row for every label');
});
