// What people type by mistake must not pass in silence.
import { copyFileSync, readFileSync } from 'node:fs';
import { expect, it } from 'vitest';
import { COMMANDS } from '../src/cli/program.js';
import { workspace } from './support/command.js';

const BAYES = ['--method', 'multinomial'];

function trained(files) {
  const space = workspace({ 'a.csv': 'text,label\nwin a prize,spam\nsee you,ham\n', ...files });
  space.output(['train', 'a.csv', ...BAYES, '-o', 'm']);
  return space;
}

it('says what learn added, and warns of a new label', () => {
  const { run } = trained();
  expect(run(['learn', 'm', '--as', 'spam=-'], 'From: a@example.com\nSubject: cash\n\nwin\nnow\n').stderr).toBe(
    'Learned 1 document.\n',
  );
  expect(run(['learn', 'm', '--as', 'junk=-'], 'cash\n').stderr).toContain('new label: "junk"');
});

it.each([
  ['--text', ['--text', 'see', '--text', 'prize']],
  ['--header', ['a.csv', '--header', '--no-header']],
])('refuses %s twice', (flag, args) => {
  const stderr = expect.stringContaining(`${flag} is given twice`);
  expect(trained().run(['predict', 'm', ...args])).toMatchObject({ status: 2, stderr });
});

it('adds up the lists of a repeated flag', () => {
  const { output } = workspace({ 'a.csv': 'a,b,c,label\none,two,three,x\n' });
  const { text } = JSON.parse(output(['convert', 'a.csv', '--text-column', 'a,b', '--text-column', 'c']));
  expect(text.split(/\s+/)).toEqual(['one', 'two', 'three']);
});

it('keeps no text without evidence for --min-probability, however common the label is', () => {
  const { output } = trained({
    'a.csv': 'text,label\nwin,spam\nsee,ham\nsee you,ham\nyou,ham\n',
    'new.csv': 'id,text\n1,see\n2,\n3,zxqv\n',
  });
  expect(output(['predict', 'm', 'new.csv', '--label', 'ham', '--min-probability', '0.6', '--to', 'labels'])).toBe(
    'ham\n',
  );
});

it.each(['-Very big prize', '--help'])('takes %j as the value of --text', (text) => {
  expect(JSON.parse(trained().output(['predict', 'm', '--text', text]))).toMatchObject({ text });
});

it.each([
  ['curve', '--test'],
  ['drift m', '--baseline'],
])('%s refuses a glob that the shell has spread from %s over the data', (command, flag) => {
  const { run } = trained({ 'b1.csv': 'text,label\nwin,spam\n', 'b2.csv': 'text,label\nsee,ham\n' });
  const statusOf = (words) => run([...command.split(' '), ...words, ...(flag === '--test' ? BAYES : [])]).status;
  expect(statusOf(['a.csv', flag, 'b1.csv', 'b2.csv'])).toBe(2);
  expect(statusOf([flag, 'b1.csv', 'b2.csv', 'a.csv'])).toBe(2);
  expect(statusOf([flag, 'b1.csv', flag, 'b2.csv', 'a.csv'])).toBe(0);
});

it('lets only the new model replace the model of --like', () => {
  const { run, path } = trained();
  copyFileSync(path('m'), path('m.html'));
  expect(run(['train', 'a.csv', '--like', 'm.html', '--report', 'm.html', '--force']).stderr).toContain(
    'also an input',
  );
  expect(run(['train', 'a.csv', '--like', 'm', '-o', 'm']).status).toBe(0);
});

it('has --force on every command that writes', async () => {
  for (const [name, { load }] of Object.entries(COMMANDS)) {
    const { command } = await load();
    for (const { command: one } of Object.values(command.commands ?? [{ command }])) {
      const flags = Object.values(one.options).flatMap(Object.keys);
      const writes = ['output', 'report', 'predictions'].some((flag) => flags.includes(flag));
      expect(flags.includes('force'), name).toBe(writes);
    }
  }
});

it('shows the help of a command within a command', () => {
  expect(workspace().output(['help', 'spark', 'train'])).toMatch(/^Usage: bagwise spark train/);
});

it('does not unlearn a row that was never learned, although other rows have its words', () => {
  const { run } = trained({ 'a.csv': 'text,label\na b,x\na c,x\nb c,x\nd,x\ne,x\nz,y\n' });
  expect(run(['unlearn', 'm', '--as', 'x=-'], 'a d\n')).toMatchObject({
    status: 1,
    stderr: expect.stringContaining('did not learn'),
  });
});

it('merges a model that is named twice once', () => {
  expect(trained().json(['merge', 'm', './m', '-o', 'sum']).documents).toBe(2);
});

it.each(['predict', 'explain'])('%s names --text for a text in the place of a file', (command) => {
  expect(trained().run([command, 'm', 'win a prize']).stderr).toContain('pass it as --text');
});

it('marks the answers to a file in a Windows encoding as UTF-8, for Excel', () => {
  const { output, path } = trained({ 'new.csv': Buffer.from('id;text\n1;José\n', 'latin1') });
  output(['predict', 'm', 'new.csv', '--encoding', 'windows-1252', '-o', 'out.csv']);
  expect(readFileSync(path('out.csv'), 'utf8')).toMatch(/^\ufeffid;text;predicted.*\n1;José;/);
});

it('names the file and line of a bad answer in the second file of score', () => {
  const { run } = workspace({ gold: 'a\nb\n', 'answers.csv': `predicted,best\na,a\nb,${'b'.repeat(1001)}\n` });
  expect(run(['score', 'gold', 'answers.csv']).stderr).toContain('answers.csv:3: the limit is');
});
