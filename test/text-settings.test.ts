// What auto does to a text with no flags: what its model shows of the training data, and what counts as evidence.
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { describe, expect, it } from 'vitest';
import { load, train } from '../src/index.js';
import { strongestTerms } from '../src/model/explain/strongest-terms.js';
import { read } from '../src/node.js';
import { jsonLines, workspace } from './support/command.js';
import { corpus, describeWithCorpora } from './support/needs.js';

const SECRETS_CSV = fileURLToPath(new URL('awkward/defaults/secrets.csv', import.meta.url));
const PASSWORD = 'qvx7zumbrelk';
const SECRETS = ['4111 1111 1111 1111', 'someone@example.com', '5550100123', PASSWORD];

/** The runs of six characters of any of `secrets` that `content` holds. */
function leaksIn(content, secrets) {
  const text = Buffer.from(content).toString('latin1');
  const runs = secrets.flatMap((secret) => Array.from(secret.slice(5), (_, at) => secret.slice(at, at + 6)));
  return runs.filter((run) => text.includes(run));
}

const termsOf = (model) => JSON.stringify(strongestTerms(model, 10_000));

describe('a model of auto or svm', () => {
  it.each([{}, { method: 'svm' }, { minCount: 1, chars: '2-8' }])('holds no secret, with %j', async (options) => {
    const model = await train(read(SECRETS_CSV), options);
    expect(leaksIn(model.toBytes(), SECRETS)).toEqual([]);
    expect(leaksIn(termsOf(model), SECRETS)).toEqual([]);
  });

  it('scores a term of one row as a model that shows it does', async () => {
    const rows = ['good', 'fine', 'poor', 'bad'].flatMap((word, at) =>
      ['one', 'two', PASSWORD + word].map((more) => ({ text: `${word} ${more}`, label: at < 2 ? 'up' : 'down' })),
    );
    const [masked, plain] = await Promise.all([true, false].map((mask) => train(rows, { mask, chars: 0 })));
    const opened = await load(masked.toBytes());
    const text = `${PASSWORD}poor and more`;
    expect(termsOf(plain)).toContain(PASSWORD);
    expect(opened.predict(text)).toMatchObject({ predicted: 'down' });
    expect(opened.predict(text).confidence).toBeCloseTo(plain.predict(text).confidence, 9);
    expect(opened.explain(text).terms).toEqual([
      { term: `${PASSWORD}poor`, contribution: expect.closeTo(plain.explain(text).terms[0].contribution, 9) },
    ]);
  });

  it('keeps its own placeholders and removals in use', async () => {
    const model = await load((await train(read(SECRETS_CSV), { remove: '(?s)Regards.*', markdown: true })).toBytes());
    const scoresOf = (text) => model.predict(text, { top: 3 }).top;
    expect(scoresOf('too high 5550199999\nRegards,\nthe slow app')).toEqual(scoresOf('too high 020 7946 0000'));
    expect(scoresOf('too high ```the slow app```')).toEqual(scoresOf('too high ```x```'));
  });
});

describe('with no flags', async () => {
  const texts = {
    greeting: ['hola, amigo!', 'hola, señora?', 'buenos días :)', 'hola :)', 'bien 👍', 'muy bien 👍'],
    farewell: ['adiós.', 'adiós, amigo...', 'hasta luego.', 'hasta luego...', 'me voy - $', 'voy - $'],
  };
  const rows = Object.entries(texts).flatMap(([label, some]) => some.map((text) => ({ text, label })));
  const model = await train(rows);

  it.each(['zxqv, wkjh?', 'Привет, как дела.', '...', '?', '- $'])('%j is no evidence', (text) => {
    expect(model.predict(text)).toMatchObject({ predicted: null, abstained: 'no-evidence' });
  });

  it.each([
    ['👍', 'greeting'],
    [':)', 'greeting'],
    ['adios', 'farewell'],
    ['SENORA', 'greeting'],
  ])('%j is evidence for %s', (text, label) => {
    expect(model.predict(text).predicted).toBe(label);
  });

  it('goes by symbols where the texts have nothing else', async () => {
    const morse = ['. .', '. . .', '.. .', '- -', '- - -', '-- -'].map((text) => ({ text, label: text[0] }));
    expect((await train(morse)).predict('- - - -').predicted).toBe('-');
  });

  it("leaves a count model as the textbook's", async () => {
    const counts = await train(read(SECRETS_CSV), { method: 'multinomial' });
    expect(termsOf(counts)).toContain('5550100123');
    expect(counts.toBytes()).toEqual(
      (await train(read(SECRETS_CSV), { method: 'multinomial', mask: false })).toBytes(),
    );
  });
});

describeWithCorpora('secrets planted in the SMS corpus', () => {
  it('are in neither the model, nor its description, nor a report', () => {
    const rows = readFileSync(corpus('suite/sms.train.jsonl'), 'utf8').trim().split('\n').map(JSON.parse);
    const secrets = ['4539 1488 0343 6467', 'jqwhitford@zelnorix.org', '020 7946 0958', PASSWORD];
    // Wrong labels give these rows large weights, and put them among the report's mistakes.
    for (const [at, secret] of [...secrets, ...Array(4).fill(secrets[2])].entries()) {
      const { text, label } = rows[100 * at];
      rows[100 * at] = { text: `${secret} ${text}`, label: label === 'ham' ? 'spam' : 'ham' };
    }
    const { output, path } = workspace({ 'sms.jsonl': jsonLines(rows) });
    output(['train', 'sms.jsonl', '-o', 'm', '--report', 'r.html']);
    expect(leaksIn(readFileSync(path('m')), secrets)).toEqual([]);
    expect(
      leaksIn(output(['explain', 'm', '--top', '100000', '--json']).replace(/"weight":[^}]*/g, ''), secrets),
    ).toEqual([]);
    expect(leaksIn(readFileSync(path('r.html')), secrets.slice(0, 3))).toEqual([]);
  });
});
