import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { createInterface } from 'node:readline';
import { gunzipSync } from 'node:zlib';
import { expect, it, onTestFinished, vi } from 'vitest';
import { asTable } from '../src/cli/print/answer-table.js';
import { answerWriter } from '../src/formats/answers/writers.js';
import { train } from '../src/index.js';
import { CLI, jsonLines, workspace } from './support/command.js';

const EXAMPLES = [
  { text: 'see you at lunch', label: 'ham' },
  { text: 'win a free prize', label: 'spam' },
];

const model = await train(EXAMPLES, { method: 'multinomial' });

const withModel = (files = {}) => workspace({ m: model.toBytes(), ...files });
const parsed = (lines) =>
  lines
    .trimEnd()
    .split('\n')
    .map((line) => JSON.parse(line));

function start(folder, args) {
  const child = spawn(process.execPath, [CLI, ...args], { cwd: folder });
  onTestFinished(() => child.kill());
  return child;
}

it('answers one text as the library does', () => {
  const { json, output } = withModel();
  expect(json(['predict', 'm', '--text', 'free prize', '--top', '2'])).toEqual(model.predict('free prize', { top: 2 }));
  expect(parsed(output(['predict', 'm', '--text', 'lunch']))).toEqual([{ text: 'lunch', ...model.predict('lunch') }]);
});

it('gives a line for each line, blank or bad', () => {
  const { output } = withModel();
  expect(output(['predict', 'm', '--to', 'labels'], 'lunch\n\nunheard\nprize')).toBe('ham\n\n\nspam\n');
  const rows = parsed(output(['predict', 'm', '--skip-bad-rows'], '{"text":"prize"}\n{oops\n{"id":3}\n'));
  expect(rows).toMatchObject([
    { predicted: 'spam' },
    { predicted: null, abstained: 'bad-row' },
    { id: 3, abstained: 'bad-row' },
  ]);
});

it("keeps a row's own columns as they were written", () => {
  const { output } = withModel();
  const row = '{"id":9007199254740993,"2":1.50,"text":"prize","meta":{"best":true}';
  expect(output(['predict', 'm'], `${row}}\n`)).toContain(`${row},"predicted":"spam","best":"spam","confidence":`);
  expect(output(['predict', 'm', '--to', 'csv'], `${row}}\n`)).toMatch(
    /^id,2,text,meta,predicted,best,confidence,abstained\n9007199254740993,1.50,prize,"{""best"":true}",spam,/,
  );
});

it("keeps a CSV file's delimiter and mark, and guards formulas", () => {
  const { output, path } = withModel({ 'a.csv': '\ufeffText;n;\n=prize();-5;x\n' });
  output(['predict', 'm', 'a.csv', '-o', 'b.csv', '--top', '1']);
  expect(readFileSync(path('b.csv'), 'utf8')).toMatch(
    /^\ufeffText;n;;predicted;best;confidence;abstained;top\n'=prize\(\);-5;x;spam;spam;0\.\d+;;"\[\{""label"":""spam""/,
  );
  expect(parsed(output(['convert', 'b.csv']))[0].text).toBe('=prize()');
});

it('lines up the columns of several inputs, and refuses one that has no place', () => {
  const { output, run } = withModel({
    'a.csv': 'id,text\n1,prize\n',
    'b.tsv': 'text\tid\nlunch\t2\n',
    'c.csv': 'text,x\nlunch,y\n',
  });
  expect(output(['predict', 'm', 'a.csv', 'b.tsv', '--to', 'tsv'])).toMatch(/\n1\tprize\tspam.*\n2\tlunch\tham/);
  expect(run(['predict', 'm', 'a.csv', 'c.csv', '--to', 'csv']).stderr).toMatch(/^c.csv:2: .*column "x".*--to jsonl/);
});

it('names --prefix when a column would clash', () => {
  const { run, output } = withModel({ 'a.csv': 'text,best\nprize,1\n' });
  expect(run(['predict', 'm', 'a.csv'])).toMatchObject({
    status: 1,
    stderr: expect.stringMatching(/^a.csv: .*"best".*--prefix/),
  });
  expect(parsed(output(['predict', 'm', 'a.csv', '--prefix', 'new_']))).toMatchObject([
    { best: '1', new_best: 'spam' },
  ]);
});

it('filters by a probability, and warns that this model is not calibrated', () => {
  const { stdout, stderr } = withModel().run(
    ['predict', 'm', '--label', 'spam', '--min-probability', '0.6'],
    'lunch\nfree prize\n',
  );
  expect(parsed(stdout)).toEqual([{ text: 'free prize', ...model.predict('free prize', { label: 'spam' }) }]);
  expect(stderr).toContain('--calibrate');
});

it("uses the model's columns where the input has them", () => {
  const { output } = workspace({ 'a.csv': 'text,note,label\nx,lunch,ham\nx,prize,spam\n', 'b.csv': 'text\nprize\n' });
  output(['train', 'a.csv', '--text-column', 'note', '--method', 'multinomial', '-o', 'm']);
  expect(output(['predict', 'm', 'a.csv', 'b.csv', '-', '--to', 'labels'], 'lunch\n')).toBe('ham\nspam\nspam\nham\n');
});

it.each([
  [['-o', 'a.csv'], 'also an input'],
  [['-o', 'link.csv'], 'also an input'],
  [['-o', 'm'], 'also an input'],
  [['-o', 'b.xlsx'], '.csv'],
  [['--min-probability', '0.5'], 'needs --label'],
  [['--label', 'eggs'], 'no label "eggs"'],
  [['--text', 'hi'], 'either --text or files'],
])('refuses %j', (flags, message) => {
  const { run, path } = withModel({ 'a.csv': 'text\nprize\n' });
  symlinkSync('a.csv', path('link.csv'));
  expect(run(['predict', 'm', 'a.csv', ...flags])).toMatchObject({
    status: 2,
    stderr: expect.stringContaining(message),
  });
});

it('leaves the old output whole when a run fails or is interrupted', async () => {
  const { run, folder, path } = withModel({ 'out.jsonl': 'old' });
  expect(run(['predict', 'm', '-o', 'out.jsonl', '--force'], '{"text":"a"}\n{"text":"a"}\n{').status).toBe(1);
  const child = start(folder, ['predict', 'm', '-o', 'out.jsonl', '--force']);
  child.stdin.write('prize\n');
  const isWritten = (name) => name.endsWith('.tmp') && readFileSync(path(name)).length > 0;
  await vi.waitUntil(() => readdirSync(folder).some(isWritten), { timeout: 20_000 });
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
  expect([readdirSync(folder).sort(), readFileSync(path('out.jsonl'), 'utf8')]).toEqual([['m', 'out.jsonl'], 'old']);
});

it('answers a live pipe line by line', async () => {
  const child = start(withModel().folder, ['predict', 'm', '--to', 'labels']);
  const answers = createInterface(child.stdout)[Symbol.asyncIterator]();
  for (const [line, label] of [
    ['a', 'spam'],
    ['', ''],
    ['lunch', 'ham'],
  ]) {
    child.stdin.write(`${line}\n`);
    expect((await answers.next()).value).toBe(label);
  }
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);
});

it('writes the same, in order, on any number of threads, and reports the first bad line', () => {
  const rows = Array.from({ length: 9000 }, (_, id) => ({
    id,
    text: `é ${EXAMPLES[id % 3 ? 0 : 1].text} `.repeat(50),
  }));
  const { output, run, path } = withModel({
    'a.jsonl': jsonLines(rows),
    'b.jsonl': `${jsonLines(rows)}{\n${jsonLines(rows.slice(0, 2000))}}\n`,
  });
  const single = output(['predict', 'm', 'a.jsonl', '--threads', '1']);
  expect(parsed(single).every(({ id, predicted }, at) => id === at && predicted === (at % 3 ? 'ham' : 'spam'))).toBe(
    true,
  );
  output(['predict', 'm', 'a.jsonl', '--threads', '3', '-o', 'out.jsonl.gz']);
  expect(gunzipSync(readFileSync(path('out.jsonl.gz'))).toString() === single).toBe(true);
  expect(run(['predict', 'm', 'b.jsonl', '--threads', '3', '--to', 'labels']).stderr).toMatch(/^b.jsonl:9001: /);
});

it('shows a terminal a table without escape codes', () => {
  const writer = answerWriter({ form: 'terminal', layout: { names: ['text'] }, multiLabel: false });
  let shown = '';
  const write = asTable(model.labels, (text) => {
    shown += text;
  });
  write(writer.header);
  for (const text of ['prize \x1b[2J', '?']) write(writer.line({ text }, model.predict(text)));
  expect(shown.split('\n')).toEqual([
    'predicted      confidence  text',
    'spam                66.7%  prize \\u001b[2J',
    '(no-evidence)       50.0%  ?',
    '',
  ]);
});
