import { readFileSync } from 'node:fs';
import { describe, expect, it } from 'vitest';
import { getEncoder, loadModel } from '../src/node.js';
import { jsonLines, workspace } from './support/command.js';
import { describeWith } from './support/needs.js';
import { cosinesTo } from './support/reference-vectors.js';
import { startServer } from './support/server.js';
import { prepared, tinyEncoder, writeFolder } from './support/tiny-encoder.js';

const TICKETS = readFileSync('examples/tickets/train.csv', 'utf8');
const TEXTS = ['I was charged twice', 'Où est mon colis ? 📦', '', '[SEP] password '.repeat(100)];
const files = { 'train.csv': TICKETS, 'tiny.encoder': await prepared() };

describe('the command', () => {
  it('trains with a folder, and answers alike with its prepared file', async () => {
    const { path, run, output, json } = workspace({
      'train.csv': TICKETS,
      'new.jsonl': jsonLines(TEXTS.map((text) => ({ text }))),
    });
    writeFolder(path('tiny'), tinyEncoder());
    const { digest } = json(['encoder', 'tiny', '-o', 'tiny.encoder']);
    output(['train', 'train.csv', '--encoder', 'tiny', '-o', 'm']);
    expect(readFileSync(path('m'), 'latin1')).not.toContain('tiny');

    const model = await loadModel(path('m'), { encoder: path('tiny') });
    const lines = output(['predict', 'm', 'new.jsonl', '--encoder', 'tiny.encoder']).trimEnd().split('\n');
    expect(lines.map((line) => JSON.parse(line))).toEqual(TEXTS.map((text) => ({ text, ...model.predict(text) })));
    const { status, stderr } = run(['predict', 'm', '--text', 'hello']);
    expect([status, stderr]).toEqual([
      1,
      expect.stringContaining(`(digest ${digest.slice(0, 12)}). Pass that one as --encoder.`),
    ]);
  });

  it('takes a pile whose other column is no label, and distills from a second file', () => {
    const pile = `text,channel\n${Array.from({ length: 40 }, (_, at) => `my ${at % 2 ? 'card' : 'parcel'} is lost ${at} times,${at % 3 ? 'mail' : 'chat'}\n`).join('')}`;
    const { json, output } = workspace({ ...files, 'pile.csv': pile });
    const named = json(['train', 'pile.csv', '--labels', 'card,parcel', '--encoder', 'tiny.encoder']);
    expect([named.labels, named.estimate]).toEqual([['card', 'parcel'], undefined]);
    expect(output(['explain', 'model.bagwise', '--encoder', 'tiny.encoder'])).toContain('confidence is not calibrated');
    const distilled = json(['train', 'train.csv', 'pile.csv', '--distill', '--encoder', 'tiny.encoder']);
    expect([distilled.documents, distilled.estimate.documents, distilled.labels.length]).toEqual([160, 120, 4]);
    expect(json(['predict', 'model.bagwise', '--text', 'I was charged twice']).predicted).toBe('billing');
  });

  it("reads vectors from a table's column, as Python and NumPy print them", () => {
    const rows = Array.from(
      { length: 20 },
      (_, at) => `note ${at},${at % 2 ? 'odd,"[1.0, 2e-2]"' : 'even,[0.01 1.  ]'}\n`,
    );
    const { json, run } = workspace({
      'rows.csv': `text,label,embedding\n${rows.join('')}`,
      'bare.csv': 'text\nnote 1\n',
    });
    expect(json(['train', 'rows.csv', '--vector-column', 'embedding']).estimate.accuracy).toBe(1);
    expect(json(['test', 'model.bagwise', 'rows.csv']).accuracy).toBe(1);
    expect(run(['predict', 'model.bagwise', 'bare.csv']).stderr).toContain(
      'bare.csv:2: the vector is missing: "embedding" must be',
    );
  });

  it('says on small data what an encoder would add', () => {
    const rows = Array.from({ length: 20 }, (_, at) => ({
      text: `note ${String.fromCodePoint(0x4e00 + at)}`,
      label: `l${at % 2}`,
    }));
    expect(workspace({ 'rows.jsonl': jsonLines(rows) }).output(['train', 'rows.jsonl'])).toMatch(
      /--encoder english .* about \d+ points/,
    );
  });

  it('serves from workers, and stops cleanly', async () => {
    const { path, output } = workspace(files);
    output(['train', 'train.csv', '--encoder', 'tiny.encoder', '-o', 'm']);
    const model = await loadModel(path('m'), { encoder: path('tiny.encoder') });
    const { url, child, exited } = await startServer(path('m'), '--encoder', path('tiny.encoder'));
    const post = (route, body) =>
      fetch(url + route, {
        method: 'POST',
        headers: { 'content-type': 'application/json' },
        body: JSON.stringify(body),
      });

    let isBusy = true;
    const batch = post('/predict', { texts: Array.from({ length: 500 }, (_, at) => `${at} ${TEXTS[3]}`) }).finally(
      () => (isBusy = false),
    );
    let checks = 0;
    while (isBusy) checks += Number((await fetch(`${url}/health`)).ok);
    expect([(await batch).status, checks > 5]).toEqual([200, true]);
    expect(await (await post('/predict', { text: TEXTS[0] })).json()).toEqual(model.predict(TEXTS[0]));
    expect(await (await post('/explain', { text: TEXTS[0] })).json()).toEqual(model.explain(TEXTS[0]));
    expect((await post('/predict', { text: TEXTS[0], label: 'none' })).status).toBe(400);
    child.kill('SIGTERM');
    expect((await exited)[0]).toBe(0);
  });
});

describeWith(
  'a download of 91 MB (set BAGWISE_DOWNLOADS=1)',
  process.env.BAGWISE_DOWNLOADS,
  'the encoder english',
  () => {
    it('gives the vectors of sentence-transformers, and has the digest that models name', async () => {
      const encoder = await getEncoder('english');
      expect(Math.min(...cosinesTo('english', encoder))).toBeGreaterThan(0.995);
      expect(encoder.name.digest).toMatch(/^61049a88732c/);
    });

    it('gives the same bytes on any number of threads, and knows words that training lacked', () => {
      const { path, output, json } = workspace(files);
      for (const threads of ['1', '2'])
        output(['train', 'train.csv', '--encoder', 'english', '--threads', threads, '-o', threads]);
      expect(readFileSync(path('1')).equals(readFileSync(path('2')))).toBe(true);
      expect(json(['predict', '1', '--text', 'postman mislaid goods']).predicted).toBe('delivery');
    });
  },
);
