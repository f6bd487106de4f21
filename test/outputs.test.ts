// The one rule for every file that is written: what it may replace, and who may read it.
import { chmodSync, mkdirSync, readFileSync, statSync, utimesSync, writeFileSync } from 'node:fs';
import { gzipSync } from 'node:zlib';
import { describe, expect, it } from 'vitest';
import { train } from '../src/index.js';
import { OutputFile } from '../src/node/store/output-file.js';
import { ANSWERS_FILE, AUDIT_FILE, CONVERTED_FILE, labelsFile } from '../src/node/store/output-kinds.js';
import { saveModel } from '../src/node.js';
import { workspace } from './support/command.js';

const ROWS = Array.from({ length: 20 }, (_, at) => ({
  text: `${at % 2 ? 'good' : 'bad'} w${at}`,
  label: `l${at % 2}`,
}));
const CSV = `text,label\n${ROWS.map(({ text, label }) => `${text},${label}\n`).join('')}`;
const MODEL = await train(ROWS, { method: 'multinomial' });
const FILES = { 'a.csv': CSV, m: MODEL.toBytes() };
const isPosix = process.platform !== 'win32';
const modeOf = (path) => statSync(path).mode & 0o777;

it.each([
  ['train a.csv --method multinomial -o', 'out.csv'],
  ['learn m a.csv -o', 'out.csv'],
  ['merge m -o', 'out.csv'],
  ['predict m a.csv -o', 'out.csv'],
  ['audit a.csv --method multinomial -o', 'out.csv'],
  ['convert a.csv -o', 'out.jsonl'],
  ['test m a.csv --report', 'index.html'],
])('%s spares a file of another kind, replaces its own, and keeps a private input private', (command, name) => {
  const { run, output, path } = workspace({ ...FILES, [`old-${name}`]: CSV });
  const args = command.split(' ');
  expect(run([...args, `old-${name}`])).toMatchObject({ status: 2, stderr: expect.stringContaining('--force') });
  expect(readFileSync(path(`old-${name}`), 'utf8')).toBe(CSV);

  for (const input of Object.keys(FILES)) chmodSync(path(input), 0o600);
  output([...args, name]);
  if (isPosix) expect(modeOf(path(name))).toBe(0o600);
  chmodSync(path(name), 0o640);
  output([...args, name]);
  if (isPosix) expect(modeOf(path(name))).toBe(0o640);
});

it('replaces a file of another kind with --force, but never an input', () => {
  const { run, output, path } = workspace({ ...FILES, 'b.csv': CSV });
  output(['predict', 'm', 'a.csv', '-o', 'b.csv', '--force']);
  expect(readFileSync(path('b.csv'), 'utf8')).toMatch(/^text,label,predicted/);
  expect(run(['predict', 'm', 'a.csv', '-o', 'a.csv', '--force']).stderr).toContain('is also an input');
});

it('spares a file of true labels, which has the form of `--to labels`', () => {
  const data = 'text,label\ngood film,pos\nbad film,neg\n';
  const { path, run, output } = workspace({ 'a.csv': data, 'b.txt': 'bad\n', 'gold.txt': 'neg\nneg\n' });
  utimesSync(path('gold.txt'), 1, 1);
  output(['train', 'a.csv', '--method', 'multinomial', '-o', 'm']);
  const predict = (input, name) => run(['predict', 'm', input, '--to', 'labels', '-o', name]).status;
  expect([predict('a.csv', 'gold.txt'), readFileSync(path('gold.txt'), 'utf8')]).toEqual([2, 'neg\nneg\n']);
  expect([predict('a.csv', 'out.txt'), predict('b.txt', 'out.txt')]).toEqual([0, 0]);
  expect(readFileSync(path('out.txt'), 'utf8')).toBe('neg\n');
});

it("spares data in the form of convert's output, and an output that was edited", () => {
  const own = '{"id":"1","text":"mine","label":"a"}\n';
  const { run, output, path } = workspace({ 'a.csv': CSV, 'b.csv': 'text\nother\n', 'own.jsonl': own });
  const convert = (input, name) => run(['convert', input, '-o', name]).status;
  /** As an editor would, but at a time that cannot be the stamp by chance. */
  const save = (name, content) => {
    writeFileSync(path(name), content);
    utimesSync(path(name), 1e9, 1e9);
  };
  save('own.jsonl', own);
  expect([convert('a.csv', 'own.jsonl'), readFileSync(path('own.jsonl'), 'utf8')]).toEqual([2, own]);

  expect([convert('b.csv', 'out.jsonl'), convert('a.csv', 'out.jsonl')]).toEqual([0, 0]);
  const converted = output(['convert', 'a.csv']);
  expect(readFileSync(path('out.jsonl'), 'utf8')).toBe(converted);
  for (const [content, status] of [
    [converted, 0],
    [converted.replace('l0', 'l1'), 2],
    [converted + own, 2],
  ]) {
    save('out.jsonl', content);
    expect([convert('a.csv', 'out.jsonl'), readFileSync(path('out.jsonl'), 'utf8')]).toEqual([status, content]);
  }
});

it('holds saveModel to the same rule', async () => {
  const path = workspace(FILES).path('a.csv');
  await expect(saveModel(MODEL, path)).rejects.toThrow('`force: true`');
  await saveModel(MODEL, path, { force: true });
  await saveModel(MODEL, path);
  expect(readFileSync(path)).toEqual(Buffer.from(FILES.m));
});

const answer = '"predicted":"a","best":"a","confidence":1}\n';

it.each([
  ['an empty file', true, ANSWERS_FILE, ''],
  ['an empty gzip file', true, ANSWERS_FILE, gzipSync('')],
  ['gzipped answers', true, ANSWERS_FILE, Buffer.concat([gzipSync(''), gzipSync(`{${answer}`)])],
  ['answers with a long first text', true, ANSWERS_FILE, `{"text":"${'x'.repeat(100_000)}",${answer}`],
  ['answers with a prefix', true, ANSWERS_FILE, '"two\nlines";new_predicted;new_best;new_confidence\n'],
  ["another system's answers", false, ANSWERS_FILE, 'text,label,predicted,confidence\n'],
  ['a text that has those words', false, ANSWERS_FILE, 'I predicted the best with confidence\n'],
  ["a list of the model's labels", true, labelsFile(['a', 'b']), 'a\n\nb\n'],
  ['a list of texts', false, labelsFile(['a', 'b']), 'a\nhello\n'],
  ['a sheet for sets of labels', true, AUDIT_FILE, '\ufeffid;labels;suggestedLabels;confidence;text;file;line\n'],
  ['converted rows', true, CONVERTED_FILE, '{"id":"1","text":"a","label":"b"}\n'],
  ['data without ids', false, CONVERTED_FILE, '{"text":"a","label":"b"}\n'],
  ['data that another program wrote', false, CONVERTED_FILE, '{"id": "1", "text": "a", "label": "b"}\n'],
  ['a model, for convert', false, CONVERTED_FILE, FILES.m],
])('%s: may be replaced is %s', (_, isAllowed, kind, content) => {
  const claim = () => new OutputFile(workspace({ out: content }).path('out'), kind, { inputs: [] });
  if (isAllowed) expect(claim).not.toThrow();
  else expect(claim).toThrow('would be lost');
});

describe.runIf(isPosix)('the mode of a new file', () => {
  it.each([
    [0o644, 0o755, 0o666],
    [0o640, 0o755, 0o660],
    [0o400, 0o755, 0o600],
    [0o644, 0o700, 0o600],
  ])('follows an input of mode %i in a folder of mode %i', async (fileMode, folderMode, widest) => {
    const { path } = workspace({ usual: '' });
    mkdirSync(path('in'));
    writeFileSync(path('in/a.csv'), CSV);
    chmodSync(path('in/a.csv'), fileMode);
    chmodSync(path('in'), folderMode);
    await new OutputFile(path('out'), ANSWERS_FILE, { inputs: [path('in/a.csv')] }).write('text');
    expect(modeOf(path('out'))).toBe(widest & modeOf(path('usual')));
  });

  it('is the usual one for a model of auto, which is made to be shipped', () => {
    const { path, output } = workspace(FILES);
    chmodSync(path('a.csv'), 0o600);
    output(['train', 'a.csv', '-o', 'out']);
    expect(modeOf(path('out'))).toBe(modeOf(path('m')));
  });
});
