import { execFile, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { chmodSync, existsSync, lstatSync, readdirSync, readFileSync, statSync, symlinkSync } from 'node:fs';
import { promisify } from 'node:util';
import { describe, expect, it } from 'vitest';
import { train } from '../src/index.js';
import { loadModel, saveModel } from '../src/node.js';
import { CLI, jsonLines, workspace } from './support/command.js';

const rows = (count) => Array.from({ length: count }, (_, at) => ({ text: `word${at}`, label: `l${at % 2}` }));
const modelOf = (count) => train(rows(count), { method: 'multinomial' });
const OLD = Buffer.from((await modelOf(4)).toBytes());
const FILES = { m: OLD, 'a.jsonl': jsonLines(rows(2000)), 'r.txt': 'loud: capitals\n' };
const TRAIN = ['train', 'a.jsonl', '--method', 'multinomial'];

it.each([
  [[...TRAIN, '-o', './a.jsonl']],
  [[...TRAIN, '--rules', 'r.txt', '-o', 'r.txt']],
  [[...TRAIN, '--stop-words', 'r.txt', '-o', 'r.txt']],
  [['learn', 'm', 'a.jsonl', '-o', 'a.jsonl']],
  [['merge', 'm', 'm', '-o', 'm']],
])('%j overwrites no input', (args) => {
  const { run, path } = workspace(FILES);
  expect(run(args)).toMatchObject({ status: 2, stderr: expect.stringContaining('is also an input') });
  for (const [name, content] of Object.entries(FILES)) expect(readFileSync(path(name))).toEqual(Buffer.from(content));
});

it.each([['train'], ['learn m'], ['predict m'], ['convert'], ['merge m']])(
  '%s finds that the folder of -o is missing before it reads',
  (command) => {
    const { run } = workspace({ ...FILES, 'bad.jsonl': '{' });
    expect(run([...command.split(' '), 'bad.jsonl', '-o', 'none/out'])).toMatchObject({
      status: 1,
      stderr: 'none/out: there is no folder none. Create it, or choose another path.\n',
    });
  },
);

it('loses neither of the updates that run at once', async () => {
  const { folder, path } = workspace(FILES);
  const learn = () => promisify(execFile)(process.execPath, [CLI, 'learn', 'm', 'a.jsonl'], { cwd: folder });
  await Promise.all([learn(), learn(), learn()]);
  expect((await loadModel(path('m'))).describe().documents).toBe(6004);
});

it('does not save an update over a model that was trained meanwhile', async () => {
  const { folder, path, output } = workspace(FILES);
  const child = spawn(process.execPath, [CLI, 'learn', 'm', '-'], { cwd: folder });
  // More than a pipe holds, so the write ends only once the model is loaded and reading has begun.
  await new Promise((written) => child.stdin.write(jsonLines(rows(30_000)), written));
  output([...TRAIN, '-o', 'm']);
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([1, null]);
  expect((await loadModel(path('m'))).describe().documents).toBe(2000);
});

it('keeps the last of several saves that were not awaited', async () => {
  const path = workspace().path('m');
  const models = [await modelOf(50_000), await modelOf(4)];
  await Promise.all(models.map((model) => saveModel(model, path)));
  expect(readFileSync(path)).toEqual(OLD);
});

describe.skipIf(process.platform === 'win32')('on POSIX', () => {
  // A limit on a file's size cuts a write short, as a full disk does.
  it.each([
    [`${TRAIN.join(' ')} -o m`],
    ['learn m a.jsonl'],
    ['convert a.jsonl -o m --force'],
    ['convert a.jsonl > out'],
  ])('%s fails when there is no room, and leaves the old file', (command) => {
    const { folder, path } = workspace({ ...FILES, out: '' });
    const line = `ulimit -f 2; "$0" "$1" ${command}`;
    const result = spawnSync('sh', ['-c', line, process.execPath, CLI], { cwd: folder, encoding: 'utf8' });
    expect(result).toMatchObject({ status: 1, stderr: expect.stringContaining('larger than this system allows') });
    expect(readFileSync(path('m'))).toEqual(OLD);
    expect(readdirSync(folder).sort()).toEqual(['a.jsonl', 'm', 'out', 'r.txt']);
  });

  it.each(['convert', 'predict m'])('%s does not read what it appends to its own input', (command) => {
    const { folder, path } = workspace(FILES);
    const line = `ulimit -f 4000; "$0" "$1" ${command} a.jsonl >> a.jsonl`;
    expect(spawnSync('sh', ['-c', line, process.execPath, CLI], { cwd: folder }).status).toBe(2);
    expect(readFileSync(path('a.jsonl'), 'utf8')).toBe(FILES['a.jsonl']);
  });

  it('saves through a link, and keeps the permissions', () => {
    const { path, output } = workspace(FILES);
    chmodSync(path('m'), 0o660);
    symlinkSync('m', path('link'));
    output(['learn', 'link', 'a.jsonl']);
    expect(lstatSync(path('link')).isSymbolicLink()).toBe(true);
    expect(statSync(path('m')).mode & 0o777).toBe(0o660);
    expect(statSync(path('m')).size).toBeGreaterThan(OLD.length);
  });

  it('leaves no lock when an update is interrupted', async () => {
    const { folder, path } = workspace(FILES);
    const child = spawn(process.execPath, [CLI, 'learn', 'm', '-'], { cwd: folder });
    await new Promise((written) => child.stdin.write(jsonLines(rows(30_000)), written));
    expect(existsSync(path('m.lock'))).toBe(true);
    child.kill('SIGINT');
    expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
    expect([existsSync(path('m.lock')), readFileSync(path('m'))]).toEqual([false, OLD]);
  });
});
