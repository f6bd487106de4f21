import { expect, it, onTestFinished, vi } from 'vitest';
import { jsonLines, workspace } from './support/command.js';
import { TICKETS_TRAIN } from './support/examples.js';

const ESCAPE = '\x1b[2J';
const ROWS = Array.from({ length: 12 }, (_, at) =>
  at % 2
    ? { text: `claim your prize ${at}`, label: `spam${ESCAPE}` }
    : { text: `see you at lunch ${at}`, label: 'ham' },
);

function trained(...flags) {
  const space = workspace({ 'mail.jsonl': jsonLines(ROWS) });
  space.output(['train', 'mail.jsonl', '-o', 'm', ...flags]);
  return space;
}

it('shows why a text gets its label, with the working of Naive Bayes', () => {
  const { output, json } = trained('--method', 'multinomial');
  const args = ['explain', 'm', '--text', `Prize prize lunch ${ESCAPE}`];
  const shown = output([...args, '--top', '1']);
  expect(shown).toMatch(
    /rather than ham.*prize +\+.*\(1 other\) +-.*margin.*prior +0\.5.*P\(prize \| label\) +2.*ln joint/s,
  );
  expect(shown).not.toContain('\x1b');
  expect(Object.keys(json(args))).toEqual(['best', 'against', 'bias', 'terms', 'margin']);
  expect(output(['explain', 'm', '--text', ''])).toContain('it knows nothing in this text');

  vi.stubEnv('NO_COLOR', undefined);
  vi.stubEnv('FORCE_COLOR', '1');
  onTestFinished(() => void vi.unstubAllEnvs());
  const [line] = output(args).replaceAll('\x1b', '^').split('\n');
  expect(line).toMatch(/\^\[32mPrize.*\^\[31mlunch.*\\u001b\[2J$/);
});

it('gives the reasons for each of many labels, or against the nearest', () => {
  const rows = ['bug', 'docs', 'idea', 'other'].flatMap((first, _, names) =>
    names.map((second) => ({
      text: `${first}s ${second}s`,
      labels: [first, second].filter((name) => name !== 'other'),
    })),
  );
  const { output } = workspace({ 'a.jsonl': jsonLines(rows) });
  output(['train', 'a.jsonl', '-o', 'm', '--method', 'multinomial']);
  const shown = output(['explain', 'm', '--text', 'bugs bugs bugs docss docss']);
  expect(shown).toMatch(
    /^Labels: bug, docs .*Why bug:.*\bbugs +\+[\d.]+ +bug\b.*Why docs:.*\bdocss +\+[\d.]+ +docs\b/s,
  );
  expect(shown).not.toContain('rather than');
  expect(output(['explain', 'm', '--text', 'others'])).toMatch(
    /^Labels: none.*Why not bug:.*others +-[\d.]+ +not bug/s,
  );
});

it('describes a model without a text', () => {
  const { output, json } = trained('--stop-words', 'english');
  const shown = output(['explain', 'm']);
  expect(shown).toMatch(/auto \(final\).*12 documents.*accuracy.*--chars +2-5.*--stop-words +\d+ words.*ham .*lunch/s);
  expect(shown).not.toContain('\x1b');
  const { estimate, strongestTerms } = json(['explain', 'm', '--top', '2']);
  expect([estimate.documents, strongestTerms.map(({ terms }) => terms.length)]).toEqual([12, [2, 2]]);
});

it('names a model by its id, and says how much it answers where only familiarity turns texts away', () => {
  const { output, json } = workspace();
  const { id } = json(['train', TICKETS_TRAIN, '--min-familiarity', '0.2']);
  expect(output(['explain', 'model.bagwise'])).toMatch(
    new RegExp(`^id +${id}\n.*answers +[78]\\d\\.\\d% of texts; `, 's'),
  );
});

it('explains a mail with its fields, as predict scores it', () => {
  const mail = (from) => `From: ${from}@example.com\nSubject: hello\n\nhello\n`;
  const { output, json } = workspace({ 'd/ham/1.eml': mail('ada'), 'd/spam/2.eml': mail('prizes') });
  output(['train', 'd', '--method', 'multinomial', '--fields', 'from', '-o', 'm']);
  const { id, best, terms } = json(['explain', 'm', '-'], mail('prizes'));
  expect([id, best, terms[0].term]).toEqual(['stdin', 'spam', 'from:prizes']);
  expect(output(['explain', 'm', 'd'])).toMatch(/id d.ham.1\.eml.*ham rather.*id d.spam.2\.eml.*spam rather/s);
});
