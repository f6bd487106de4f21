import { spawnSync } from 'node:child_process';
import { chmodSync, existsSync, readFileSync } from 'node:fs';
import { delimiter } from 'node:path';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { parse } from 'yaml';
import { train } from '../src/index.js';
import { read } from '../src/node.js';
import { CLI, workspace } from './support/command.js';

const example = (name) => fileURLToPath(new URL(`../examples/${name}`, import.meta.url));
const [TRAIN, TEST] = ['train', 'test'].map((part) => example(`tickets/${part}.csv`));
const bytesOf = async (options, path = TRAIN, reading = {}) => (await train(read(path, reading), options)).toBytes();
const careful = await bytesOf({ method: 'svm', precision: 0.85, chars: 0 });

describe('--require', () => {
  it('ends train with status 3, says by how much, and leaves the old file', () => {
    const { run, path } = workspace({ 'served.bagwise': careful });
    const { status, stdout, stderr } = run([
      'train',
      TRAIN,
      '-o',
      'served.bagwise',
      '--require',
      'accuracy>=0.999',
      '--json',
    ]);
    const { accuracy } = JSON.parse(stdout).estimate;
    expect(stderr).toContain(`accuracy>=0.999 is not met: it is ${Number(accuracy.toPrecision(4))}, which is 0.`);
    expect(status).toBe(3);
    expect(readFileSync(path('served.bagwise')).equals(careful)).toBe(true);
  });

  it.each([
    [['--require', 'acuracy>=0.9', 'missing.csv'], 'The nearest are "accuracy"'],
    [['--require', 'labels.biling.recall>=0.9', TRAIN], 'The nearest are "billing"'],
    [['--require', 'accuracy>=0.9', '--method', 'multinomial', TRAIN], '--calibrate'],
  ])('refuses %j before training', (flags, message) => {
    const { run, path } = workspace();
    const { status, stderr } = run(['train', ...flags]);
    expect(stderr).toContain(message);
    expect([status, existsSync(path('model.bagwise'))]).toEqual([2, false]);
  });

  it.each([
    [['test', 'm', TEST], 'labels.billing.recall>0.5', 'unseen.documents>40'],
    [['cv', TRAIN, '--method', 'multinomial,majority'], 'results.multinomial.accuracy>0.5', 'accuracy>0.5'],
    [['compare', 'm', 'm', TEST], 'broken=0', 'difference.low>0'],
    [['drift', 'm', TEST, '--baseline', TEST], 'drifted=false', 'unfamiliar.share>0.9'],
  ])('gates %j', (args, met, missed) => {
    const { status, stdout, stderr } = workspace({ m: careful }).run([...args, '--require', met, '--require', missed]);
    expect(stderr.match(/\S+(?= is not met)/g)).toEqual([missed]);
    expect([status, stdout === '']).toEqual([3, false]);
  });

  it.each([
    [['test', 'm'], 'accuracy'],
    [['compare', 'majority', 'm'], 'difference.accuracy'],
  ])('can leave training rows out in %j', async (args, figure) => {
    const { run, json } = workspace({ m: careful, majority: await bytesOf({ method: 'majority' }) });
    const result = json([...args, TRAIN, TEST]);
    const [all, unseen] = [result, result.unseen].map(({ accuracy, difference }) => accuracy ?? difference.accuracy);
    const gate = (least) => run([...args, TRAIN, TEST, '--require', `unseen.${figure}>=${least}`]);
    expect(gate(all).status).toBe(3);
    expect(gate(unseen).status).toBe(0);
  });
});

describe('retraining', () => {
  it('--like gives the same model from the same data, and warns only when thresholds are lost', () => {
    const { run, path } = workspace({ 'served.bagwise': careful });
    const retrain = (...flags) => run(['train', TRAIN, '-o', 'served.bagwise', ...flags]).stderr;
    expect(retrain('--like', 'served.bagwise')).not.toContain('warning');
    expect(readFileSync(path('served.bagwise')).equals(careful)).toBe(true);
    expect(retrain('--method', 'multinomial')).toMatch(/warning: .*served.bagwise.* had thresholds.*--like/);
  });

  it.each([['train'], ['cv', '--folds', '3']])('%s --predictions writes the rows behind its figures', (...args) => {
    const { json } = workspace();
    const result = json([...args, TRAIN, '--method', 'multinomial', '--calibrate', '--predictions', 'oof.csv']);
    const { accuracy, confusion } = result.estimate ?? result.results[0];
    expect(json(['score', 'oof.csv'])).toMatchObject({ documents: 120, accuracy, confusion });
  });

  it('compare writes the changed rows, and needs no labels', async () => {
    const texts = readFileSync(TEST, 'utf8').replace(/,\w+$/gm, '');
    const { json, path } = workspace({ old: await bytesOf({ method: 'majority' }), new: careful, 'texts.csv': texts });
    const { changed, fixed } = json(['compare', 'old', 'new', TEST, '-o', 'changed.csv']);
    const lines = readFileSync(path('changed.csv'), 'utf8').trim().split(/\r?\n/);
    expect(lines[0]).toMatch(/id,text,label,old,new,change$/);
    expect([lines.length - 1, lines.filter((line) => line.endsWith(',fixed')).length]).toEqual([changed, fixed]);
    const unlabelled = json(['compare', 'old', 'new', 'texts.csv']);
    expect([unlabelled.changed, unlabelled.fixed]).toEqual([changed, undefined]);
  });
});

describe('predict --wide', () => {
  it.each(['csv', 'jsonl'])('adds a column of 0 and 1 for each label, in %s', async (form) => {
    const rows = [
      { text: 'hot', labels: ['a,b', 'c'] },
      { text: 'cold', labels: ['c'] },
      { text: 'dry', labels: [] },
    ];
    const model = await train([...rows, ...rows], { method: 'multinomial' });
    const { output, run } = workspace({
      m: model.toBytes(),
      'in.jsonl': '{"text":"cold cold"}\n',
      'clash.jsonl': '{"text":"hot","c":1}\n',
    });
    const written = output(['predict', 'm', 'in.jsonl', '--wide', '--to', form]);
    expect(written).toMatch(form === 'csv' ? /abstained,"a,b",c\s+cold cold,.*,0,1\s*$/ : /,"a,b":0,"c":1}\n$/);
    expect(run(['predict', 'm', 'clash.jsonl', '--wide', '--to', form]).stderr).toContain('--prefix');
  });

  it('puts numbered codes in the order of their numbers', async () => {
    const rows = ['1', '10', '2', 'Q10', 'Q9'].map((label) => ({ text: label, label }));
    const { output } = workspace({ m: (await train(rows, { method: 'multinomial' })).toBytes() });
    expect(output(['predict', 'm', '--text', '10', '--wide', '--to', 'csv'])).toMatch(
      /,1,2,10,Q9,Q10\s.*,0,0,1,0,0\s*$/s,
    );
  });
});

describe.skipIf(spawnSync('jq', ['--version']).status !== 0)("the workflow that labels a repository's issues", () => {
  it.each([
    ['many labels', { excludeLabels: 'needs triage' }, ['bug', 'server']],
    ['one label', { excludeLabels: 'needs triage,cli,docs,server' }, ['bug']],
  ])('sends the %s of an issue, and takes its text as text', async (_, options, labels) => {
    const issue = {
      title: 'The rate limiter is broken $(touch run)',
      body: 'It worked in the last release and now it fails.',
    };
    const { folder, path } = workspace({
      '.github/issues.bagwise': await bytesOf(options, example('issues/labelled.jsonl')),
      'event.json': JSON.stringify({ issue }),
      'bin/bagwise': `#!/bin/sh\nexec "${process.execPath}" "${CLI}" "$@"\n`,
      'bin/gh': '#!/bin/sh\necho "$2"; cat "$4"\n',
    });
    for (const program of ['bagwise', 'gh']) chmodSync(path(`bin/${program}`), 0o755);
    const { run } = parse(readFileSync(example('issues/label-issues.yml'), 'utf8')).jobs.label.steps.at(-1);
    const env = { GITHUB_EVENT_PATH: 'event.json', GITHUB_REPOSITORY: 'o/r', NUMBER: '7', RUNNER_TEMP: folder };
    const { stdout, stderr } = spawnSync('bash', ['-e', '-o', 'pipefail', '-c', run], {
      ...{ cwd: folder, encoding: 'utf8' },
      env: { ...env, PATH: path('bin') + delimiter + process.env.PATH },
    });
    const [route, body] = stdout.split('\n');
    expect(route, stderr).toBe('repos/o/r/issues/7/labels');
    expect(JSON.parse(body).labels.sort()).toEqual(labels);
    expect(existsSync(path('run'))).toBe(false);
  });
});
